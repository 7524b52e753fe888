"""Shorter forms of a sentence that keep its meaning and stand on their own. When in doubt, a rule does nothing."""
