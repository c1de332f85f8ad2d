"""The families that are not text. Each but zip is read through a library of the `data` extra.

kinds       hands a file to its reader, and reports what the libraries raise
archives    zip files, whose members are files in their turn
workbooks   Excel's and OpenDocument's
parquet     a table whose columns have types
npy         NumPy's arrays
"""
