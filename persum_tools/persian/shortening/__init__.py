"""The lines in which a sentence may stand in a summary.

A statement is never cut into. Only what a rule recognises as safe goes: a byline, a connective, the occasion of a
speech, a speaker's spare titles. What no rule recognises stays as it is written. docs/shortening.md is the guide, and
`lines.py` is the entrance.
"""
