"""What it takes to serve strangers: who is calling, sign-in, limits, files in transit, and upkeep."""
