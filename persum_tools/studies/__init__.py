"""Human studies: the pages on which people judge, the files that they send back, and what those show.

`page/` makes a study's page, and `key_files` stores its key. `saves`, `reader` and `picks` read what judges send back.
`ratings`, `questionnaire` and `pyramid` analyse it, and `analysis` is the front that persum-stats calls.
"""
