"""Looking after a collection. docs/collections.md follows the jobs from start to end.

symmetry     the changes that make an equivalent puzzle
moving       applying one to a whole row; `values` moves a field, if the `evidence` says so
shuffling    random equivalents
canonical    the one form that all equivalent puzzles share; minlex/ is the same in C
selection    `select`: the `filters`, which test the `measures` or any field; then `ranking`
"""
