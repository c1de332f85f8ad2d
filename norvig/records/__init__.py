"""A record is a puzzle with all that came with it. These are the types that carry records.

chunk      many records at once, stored as columns
columns    the special kinds of column, and the names that have a meaning
fields     finding a field by its name, and comparing its values
results    the verdict on a puzzle
ranges     a range of clues, ratings or depths, as a caller gives it
"""
