"""Choosing among a word's analyses in context."""
