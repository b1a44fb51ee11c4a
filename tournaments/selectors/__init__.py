"""Every read of an event, and who may see what. Nothing here writes."""
