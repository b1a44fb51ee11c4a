"""The API of club nights."""
