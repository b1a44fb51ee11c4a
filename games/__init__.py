"""The embedded games, in pure Python: no Django, clock, network or global random state."""
