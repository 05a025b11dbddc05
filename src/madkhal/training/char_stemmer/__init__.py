"""Training the Char Stemmer."""
