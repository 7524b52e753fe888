"""The methods that score sentences."""
