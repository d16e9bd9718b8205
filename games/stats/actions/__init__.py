"""Every change to the stats. Each is safe to run twice, and at the same time as any other."""
