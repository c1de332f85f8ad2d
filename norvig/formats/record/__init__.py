"""Where the families meet. A record is a grid with its fields, and records leave as chunks.

reader          `Reader`, which makes the chunks and gives the warnings for one file
choosing        which of a record's columns or keys holds the puzzle
titles          titles that name a rule, such as `Sudoku X`
unread          warnings about grids that stand where no puzzle is read
list_comments   how a list's comment is written once, and read back for every row
"""
