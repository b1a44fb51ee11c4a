"""Pages for anyone who may see an event, and the projector's screen."""
