"""Running work on many puzzles.

ordered                the one map over batches: in order, in chunks, here or on an Executor
workers, interrupts    this machine's cores; Ctrl-C and SIGTERM
stream                 the iterators that users see, with batches underneath
solving                `solve`, `count` and `solve_all`
"""
