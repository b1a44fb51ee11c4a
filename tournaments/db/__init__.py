"""Working with either database: bulk writes, snapshots and outages."""
