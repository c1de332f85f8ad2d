"""From a file's bytes to lines of UTF-8. Nothing here knows what a puzzle is.

blocks        the bytes, a block at a time
compression   gzip, bz2 and xz
decoding      the text's encoding, and where its lines end
cursor        the window through which every family of text reads those lines
"""
