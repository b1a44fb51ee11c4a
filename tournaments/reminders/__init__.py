"""Reminders by e-mail, and posts to a club's chat. See docs/development/reminders.md."""
