"""Readers that turn each dictionary into the entries of `entries.py`."""
