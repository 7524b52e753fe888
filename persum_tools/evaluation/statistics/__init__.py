"""Means, intervals, tests and agreement."""
