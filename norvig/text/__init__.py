"""Putting grids and words before a person.

alphabets      the symbols that digits are written in
drawing/       a grid as text, as a picture or as an HTML table
instructions   a puzzle's rules, in sentences for a solver on paper
clashes        the rules that a grid breaks, each in a sentence
quoting        users' text, made safe for a terminal or a spreadsheet
english        numbers and lists, as a sentence says them
"""
