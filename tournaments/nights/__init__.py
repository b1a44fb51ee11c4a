"""Club nights with open tables: who offers what, who sits where, and what came of it."""
