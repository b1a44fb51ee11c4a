"""A club's players: their names, profiles, merging and anonymising."""
