"""Similarity between sentences, and the graph that it makes."""
