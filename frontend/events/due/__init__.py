"""Tables that have a due date."""
