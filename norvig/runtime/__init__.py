"""Running long work. Nothing here knows the rules of Sudoku.

timelimit   a time limit that work can ask about as it goes
signals     Ctrl-C and its like, which must not cut a record in half
workers     this machine's cores, as pools of threads or processes
parallel    mapping work over many puzzles, in their order
"""
