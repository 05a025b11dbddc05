"""The lexicon compiler: from the entries of the sources, and counts in text, to the stored tables."""
