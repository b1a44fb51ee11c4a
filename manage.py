#!/usr/bin/env python
"""In a checkout, the same as the `roundhouse` command."""

from config.cli import main

if __name__ == "__main__":
    main()
