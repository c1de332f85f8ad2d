"""The family of nested lists and dicts: JSON, printed literals and a program's own values.

literals     the records in one value after another
syntax       where a value ends, and what it is
loose        the syntax of Python, NumPy, C and MiniZinc, where it is not JSON
json_lines   a fast lane for JSON Lines whose rows are alike
search       finding the puzzles in a value, and the fields of each
judging      the small questions that the search asks
sharing      what several puzzles take from the object that holds them
nested       the lists and dicts that spell out one grid
frames       the forms in which pandas writes a DataFrame
"""
