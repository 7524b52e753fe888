"""The default method: features, a small network, and its weights file."""
