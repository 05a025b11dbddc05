"""Training the systems of the two lemmatizer papers."""
