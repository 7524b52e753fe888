"""The errors users can cause. Each message names the cause and, after a semicolon, the remedy."""


class PersumError(Exception):
    """Stops the whole run, as a damaged model file must."""


class OptionError(PersumError, ValueError):
    """An option has a wrong value, or contradicts another."""


class RecordError(PersumError, ValueError):
    """One record or file is bad; the others can still be processed."""
