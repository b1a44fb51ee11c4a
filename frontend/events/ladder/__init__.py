"""A challenge ladder on the public page, at the desk, on phones and on paper."""
