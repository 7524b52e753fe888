"""The Python API. Options are named as the flags are: `words=100` is `--words 100`, `stem=False` is `--no-stem`."""
