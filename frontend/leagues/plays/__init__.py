"""Pages for logging, listing and correcting plays."""
