"""Reading puzzles, in stages. docs/formats.md shows the forms.

Decode      decoding, compression   bytes to numbered lines; plain lines skip all that follows
Divide      sections, blocks        lines to sections, each of one kind
Tabulate    lines, rows, tables     a section to cells: one-line puzzles, drawn rows, CSV,
            literals, structures    JSON and Python's lists,
            markup                  XML and our printed sheet
Trim        trimming                frames, labels and margins come off
Tile        tiling, sheets          the ways to cut rows into grids
Choose      choosing                the way that fits

`bulk` reads the commonest forms in tight loops. `drafts` checks cells and makes puzzles, with the
`hints` about their geometry and the `records` of what came with them. `reader` runs it all.
"""
