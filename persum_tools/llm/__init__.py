"""--llm: the user's language model chooses and cuts, and PerSum sees that every word is the source's.

`selector` is the way in. For each document, `requests` decides which sentences the model sees, `prompt` words the
request, `model` gets the reply, `reply` finds its lines, `alignment` finds each line's words in its sentence, `checks`
refuses a cut that would mislead, and `excerpts` turns the kept words into pieces of the source.
"""
