"""An event or a whole club as one file. `docs/archives.md` describes the format."""
