"""The desk's page and actions for a fixed pair."""
