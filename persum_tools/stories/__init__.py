"""Many articles into groups and stories."""
