"""The REST API. A class's name ends in View, Input (a request) or Output (a reply)."""
