"""Summaries as a page to read or mail."""
