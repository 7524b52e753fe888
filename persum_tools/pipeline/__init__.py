"""The stages, chained: the one path under the commands and the Python API."""
