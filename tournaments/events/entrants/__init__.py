"""Who is in an event: entering, signing up, checking in and dropping out."""
