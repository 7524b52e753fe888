"""From ranked sentences to a summary within a budget."""
