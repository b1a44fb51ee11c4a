"""A member's own page and calendar, and handing out their links."""
