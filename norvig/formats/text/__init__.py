"""The family of free text, in which puzzles of several forms may stand among titles and prose.

bare, runs      fast lanes, which take many plain 9x9s at once
free_text       the loop that takes all other lines, one at a time
kinds           what one such line is
held            the rows of a drawing, until it ends
lines, spread   finding a puzzle that stands on one line
sides           the text beside such a puzzle
notes, scope    the comments, titles and rules above and below a grid
cage_lines      cages that are wrapped, or listed on lines of their own
cage_owners     which puzzle those belong to
pairs           a second grid that is the answer or the regions of the first
kept            which texts a writer must quote, to have them read back as text
games           what Sudoku programs save with a puzzle

Grids that are drawn in rows are left to `drawn/`, and bracketed lists to `data/`.
"""
