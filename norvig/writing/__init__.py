"""Writing puzzles and results: as lines, grids, tables and the printed sheet."""
