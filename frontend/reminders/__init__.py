"""The pages for reminders by e-mail, and for a club's chat."""
