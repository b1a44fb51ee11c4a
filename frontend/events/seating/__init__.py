"""Pages and actions for who sits where, and the public planner."""
