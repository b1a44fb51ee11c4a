"""Actions and forms for results and penalties."""
