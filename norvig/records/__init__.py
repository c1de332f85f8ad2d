"""A record is a puzzle with all that came with it. These are the types that carry records.

chunk      many records at once, stored as columns
columns    the special kinds of column, and the names that have a meaning
fields     finding a field by its name
comparing  whether a field's value is a given text, or in a range
ordering   the order of a field's values; `times` reads dates and durations for it
results    the verdict on a puzzle
ranges     a range of clues, ratings or depths, as a caller gives it
"""
