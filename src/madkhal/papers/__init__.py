"""The systems of the two lemmatizer papers, at run time."""
