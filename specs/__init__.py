"""The definitions, executable: literal, slow, and sharing nothing with the library.

A symbol is ("t", name) or ("n", name), a form is a tuple of symbols, and a string is a tuple of
tokens. Numbers in docstrings refer to Clark 2006.
"""
