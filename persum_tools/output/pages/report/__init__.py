"""Results as a page with figures."""
