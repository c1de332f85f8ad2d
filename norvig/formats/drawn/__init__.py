"""Grids that free text or a spreadsheet draws over several lines.

rows       one line as a row of cells
trimming   taking frames, labels and margins off a block of rows
sheets     where the grids lie among a spreadsheet's empty cells
cutting    cutting the block into grids
triples    lines that each give a row, a column and a digit
"""
