"""Looking after a collection. docs/collections.md follows the job from start to end.

symmetry     the changes that leave a puzzle the same in disguise, and `shuffle`
canonical    the one form that all of a puzzle's disguises share; minlex/ is the same in C
selection    `select`, which passes a collection through `sieves`; each tests one of the `measures`
"""
