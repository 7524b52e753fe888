"""Summaries as something to read: a page, a mail, Markdown or plain text.

`view` turns one document into what is shown of it, and `layout` arranges those into a `Digest`. Each of `page`, `mail`,
`markdown` and `plain` has a function `write`, which turns that digest into its format.
"""
