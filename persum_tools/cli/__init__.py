"""The commands. Only this package knows typer, prints or exits."""
