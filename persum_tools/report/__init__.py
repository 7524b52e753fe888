"""Pages for people: the digest, the report with its figures, and study pages. Each is one self-contained file."""
