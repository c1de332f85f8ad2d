"""What every family finds: the cells of one grid, and the rules that are stated for it.

cells        a `Grid`, which is the cells as they were written, and what they alone can tell
clues        a grid from the row, column and digit of each clue
rules        `Rules`, which add up to a geometry
statements   the tags, keys and columns that state rules
cages        a killer's cages, in the forms that files give them
comments     the text of comment lines, and the rules in them
puzzles      from a `Grid` to a `Puzzle`, or to the message that says why it is none
"""
