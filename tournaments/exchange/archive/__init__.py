"""An event or a whole club as one file. See `docs/reference/archive-format.md`."""
