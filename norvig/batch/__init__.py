"""Work on many puzzles at once: where they come from, and the steps that solve and check them.

sources        paths, FILE:LINE and the bundled collections
iterators      what the library's functions return, and take from one another
solve          solving and counting; `listing` gives a row for every solution
arrays         solving a NumPy array
check, score   checking boards and answers, and adding up the outcome
blanks, faults how much of a wrong answer is right; what is wrong with it, in words
answer_fields  finding the answer that came with a puzzle; `prose` finds the grids in a text
"""
