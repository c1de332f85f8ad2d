"""The family of tables, which have a row for each puzzle.

delimited   telling whether a text is a table, and reading its rows
dialects    cutting the lines of CSV, TSV, Markdown and LaTeX into cells
schema      which row is the header, and which columns hold the puzzle
rows        making chunks of the rows, wherever they come from
typed       Parquet files and DataFrames, whose columns have types
"""
