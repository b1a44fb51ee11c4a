"""Running an event. Every write goes through one function, inside `change()`."""
