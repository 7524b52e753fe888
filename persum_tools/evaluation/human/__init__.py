"""What people judged: pyramids, ratings and questionnaires."""
