"""Pages for people. Each is one self-contained file."""
