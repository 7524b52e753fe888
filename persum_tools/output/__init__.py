"""From documents and result rows to files, text and pages."""
