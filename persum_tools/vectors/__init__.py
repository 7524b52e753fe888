"""Sentences as weighted terms or LSA vectors, and the corpus model behind the weights."""
