"""From sentences to summaries: vectors, graphs, ranking methods, selection and groups."""
