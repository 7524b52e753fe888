"""Pages on which people pick sentences or judge summaries."""
