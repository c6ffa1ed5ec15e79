"""Reads monsters from the JSON of `5e-bits/5e-database`, whose entries are mostly prose.

`wording` makes an entry's sentences uniform, and the files of `clauses` say what each phrase means. What they
understand is gathered in a `Reading`, and ends as definitions in the monster's `Kit`. The rest is put to the GM.
"""
