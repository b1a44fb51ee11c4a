"""The desk's page and actions for a stage's groups."""
