"""Measures of a summary against its references or its source."""
