"""The processes that serve: the web server, the workers, and what guards them."""
