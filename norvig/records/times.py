"""Dates, times of day and durations as people write them, each as a number of seconds."""

from __future__ import annotations

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>\d\d?)", r"(?P<year>\d{4})"
_NAMED_DAY = rf"{_DAY}(?:st|nd|rd|th)?"
_NAMED_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = [
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
    rf"{_YEAR}-{_MONTH}",
    rf"{_DAY}\.{_MONTH}\.{_YEAR}",
    rf"(?:[a-z]+,? )?{_NAMED_DAY}[- ]{_NAMED_MONTH},?[- ]{_YEAR}",  # perhaps after the weekday
    rf"(?:[a-z]+,? )?{_NAMED_MONTH} (?:{_NAMED_DAY},? )?{_YEAR}",
]
_DAY_FIRST = rf"{_DAY}[-/]{_MONTH}[-/](?P<year>\d{{4}}|\d\d)"
_MONTH_FIRST = rf"{_MONTH}[-/]{_DAY}[-/](?P<year>\d{{4}}|\d\d)"
_TIME = (
    r"(?P<clock>\d\d?(?::\d\d){1,2}(?:[.,]\d+)?|\d\d?(?= ?[ap]m)) ?(?P<half>[ap]m)? ?"
    r"(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?"
)

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "ms": 1e-3, "us": 1e-6, "µs": 1e-6, "ns": 1e-9}
_AMOUNT = r"(\d+(?:\.\d+)?) ?(ms|us|µs|ns|d|h|m|s)(?:ays?|(?:ou)?rs?|(?:in|ec)[a-z]*)?,? ?"
_DURATION = rf"(?:pt?)?(?P<amounts>(?:{_AMOUNT}){{0,4}})(?P<clock>\d+(?::\d\d){{1,2}}(?:[.,]\d+)?)?"


def duration(text: str) -> float | None:
    """The seconds in `4:05`, `1:02:00`, `1h 2m`, `350 ms` or `2 days, 1:02:00`; else None."""
    found = re.fullmatch(_DURATION, text.lower())
    if not found or not (found["amounts"] or found["clock"]):
        return None
    amounts = sum(float(n) * _UNITS[unit] for n, unit in re.findall(_AMOUNT, found["amounts"]))
    parts = reversed(_parts(found["clock"] or "0"))
    return amounts + sum(part * 60.0**place for place, part in enumerate(parts))


def moment(text: str, day_first: bool) -> float | None:
    """The seconds from a fixed start to a date, a time of day or both; None if it is neither.

    `day_first` says how to read 03/04/2024. A time with no zone is taken to be in UTC.
    """
    text = text.lower()
    if (time := re.fullmatch(_TIME, text)) and time["half"]:
        return _time_of_day(time)
    for pattern in (*_DATES, _DAY_FIRST if day_first else _MONTH_FIRST):
        if found := re.fullmatch(rf"{pattern}(?:(?:t|,? ){_TIME})?", text):
            try:
                return _day_number(found) * _UNITS["d"] + _time_of_day(found)
            except ValueError:  # there is no such day
                return None
    return None


def _day_number(found: re.Match[str]) -> int:
    year, month = int(found["year"]), found["month"]
    if len(found["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # as POSIX has it
    number = int(month) if month.isdecimal() else _MONTHS.index(month) + 1
    return date(year, number, int(found.groupdict().get("day") or 1)).toordinal()


def _time_of_day(found: re.Match[str]) -> float:
    hours, minutes, seconds = [*_parts(found["clock"] or "0"), 0, 0][:3]
    if found["half"]:
        hours = hours % 12 + (12 if found["half"] == "pm" else 0)
    zone = 60 * int(found["hours"] or 0) + int(found["minutes"] or 0)
    return 60 * (60 * hours + minutes + (zone if found["sign"] == "-" else -zone)) + seconds


def _parts(clock: str) -> list[float]:
    return [float(part) for part in clock.replace(",", ".").split(":")]
