"""Stemmers that are models of their own, and see one word at a time."""
