"""What a member has to do and how they stand, across all of a club."""
