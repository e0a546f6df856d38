"""Benchmarks: `python -m eval --help`."""
