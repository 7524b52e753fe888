"""Readers and writers, one file per format. JSON and every other format exist only here, at the edges."""
