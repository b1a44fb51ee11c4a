"""A sample club, built through the same functions as a real one."""
