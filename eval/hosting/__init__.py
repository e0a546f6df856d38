"""Checks of the page as a running server. It is started as a process, on loopback, and never imported."""
