"""Persian spelling, sentences, terms and tags."""
