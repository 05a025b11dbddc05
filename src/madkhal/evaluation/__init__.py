"""Measuring lemmatizers and stemmers against gold data."""
