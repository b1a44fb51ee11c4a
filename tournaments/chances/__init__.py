"""Who can still reach a goal, how likely that is, and what each needs at their table.

Pure. `docs/development/chances.md` says how claims are proven and percentages are found.
"""
