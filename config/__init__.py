"""Settings, entry points and the servers."""
