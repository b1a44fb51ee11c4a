"""Empire Builder's forms, pages and words."""
