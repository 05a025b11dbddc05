"""The analyses that a word may have, out of context."""
