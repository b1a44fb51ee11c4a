"""The front page, a club's pages and private links."""
