"""The commands. Only this package parses flags, prints or exits."""
