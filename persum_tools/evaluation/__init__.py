"""Judging summaries: ROUGE, pyramids, significance, and the statistics of human studies."""
