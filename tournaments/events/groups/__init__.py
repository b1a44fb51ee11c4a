"""A stage that is split into groups: who is in which, and how they are named."""
