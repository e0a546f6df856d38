"""Paired timings, one file a feature."""
