"""Readers of the public sets."""
