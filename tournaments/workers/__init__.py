"""Asking the background workers for something, and knowing that they are alive."""
