"""The desk's page and actions for the cut between two stages."""
