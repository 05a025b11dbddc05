"""Tokens, normal forms and vowels."""
