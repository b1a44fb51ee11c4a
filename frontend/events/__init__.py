"""An event's pages, with a folder for each feature."""
