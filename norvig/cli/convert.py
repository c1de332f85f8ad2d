"""Write each puzzle in another format. html is a sheet to print, with each
puzzle's level, and the answers on the last pages. svg is a picture of one.

example: norvig convert classics --format json
         norvig convert 6x6 --per-page 6 -o sheet.html
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from ..records.chunk import Chunk
from . import options
from .inputs import Inputs
from .job import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, (*options.PICTURE_FORMATS, "html"))
    options.add_keep(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--canonical", action="store_true", help="the minlex form, which all equivalents share")
    add("--shuffle", type=options.positive, metavar="N", help="N random equivalents of each")
    parser.add_argument("--seed", type=int, metavar="N", help="for --shuffle")
    options.add_sheet(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    if args.seed is not None and not args.shuffle:
        raise ValueError("--seed goes with --shuffle")
    job = Job(args, Inputs.of(args))
    if args.timeout and job.format != "html":
        raise ValueError("--timeout goes with --format html, which solves and rates")
    job.progress.total = lambda: (job.inputs.estimate_count() or 0) * (args.shuffle or 1)
    with job:
        for chunk in _converted(args, job):
            job.write(chunk)
    return job.tally.status()


def _converted(args: argparse.Namespace, job: Job) -> Iterator[Chunk]:
    chunks = job.read()
    if not job.destination.writer.keep:  # a field that is not written need not be movable
        chunks = (chunk.bare() for chunk in chunks)
    if args.canonical:
        from ..collection.canonical import canonical_chunks

        chunks = canonical_chunks(chunks, job.workers)
    if args.shuffle:
        from ..collection.shuffling import shuffle_chunks

        chunks = shuffle_chunks(chunks, args.shuffle, args.seed)
    if job.format == "html":
        from ..rating.many import level_chunks

        chunks = level_chunks(chunks, job.workers, args.timeout)
    return chunks
