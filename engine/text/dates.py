"""Dates as people write them: 2027-03-05, March 5th, the fifth of March, Friday, in two weeks, 3月5日.

A date with no year is the next such day, and so is a weekday. Digits with slashes are read only where
day and month cannot be confused.
"""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from engine.text.numbers import read_number

_MONTH_NAMES = "january february march april may june july august september october november december"
_DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = {form: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for form in (name, name[:3])} | {
    "sept": 9
}
_WEEKDAYS = {form: n for n, name in enumerate(_DAY_NAMES.split()) for form in (name, name[:3])}
_WEEKDAYS |= {"tues": 1, "thurs": 3}
_OFFSETS = {"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1, "day after tomorrow": 2, "yesterday": -1}
_OFFSETS |= {"今 天": 0, "明 天": 1, "后 天": 2, "大 后 天": 3, "昨 天": -1}

_MONTH = f"(?P<month>{'|'.join(_MONTHS)})(?: \\.)?"
_WEEKDAY = f"(?P<weekday>{'|'.join(_WEEKDAYS)})"
_DAY, _YEAR = r"(?P<day>\d\d?)", r"(?P<year>\d{4})"
_DATED = f"(?:{_WEEKDAY} (?:, )?(?:the )?)?"
_FORMS = [
    re.compile(form + "(?!\\S)")
    for form in (
        rf"{_YEAR} [-/] (?P<month>\d\d?) [-/] {_DAY}",
        rf"{_DATED}{_MONTH} (?:the )?{_DAY}(?: (?:, )?{_YEAR})?",
        rf"{_DATED}{_DAY} (?:of )?{_MONTH}(?: (?:, )?{_YEAR})?",
        rf"(?P<month>\d\d?) / (?P<day>1[3-9]|[23]\d)(?: / {_YEAR})?",
        rf"(?P<day>1[3-9]|[23]\d) / (?P<month>\d\d?)(?: / {_YEAR})?",
        rf"(?:{_YEAR} 年 )?(?P<month>\d\d?) 月 {_DAY}(?: [日号])?",
        rf"(?:this coming |this |next |coming )?{_WEEKDAY}",
        r"(?P<next>下 (?:个 )?)?(?:周|星 期) (?P<han>[1-6日天])",
        r"in (?P<count>\d+|a) (?P<unit>day|week)s?(?: time| from now| from today)?",
        r"(?P<count>\d+|a) (?P<unit>day|week)s? from (?:now|today)",
        r"(?P<count>\d+) (?P<unit>天|周) 后",
        f"(?P<offset>{'|'.join(_OFFSETS)})",
    )
]

DATE_WORDS = frozenset([*_MONTHS, *_WEEKDAYS, "today", "tonight", "tomorrow", "tmrw", "yesterday"])
_SIGNS = DATE_WORDS | {"-", "/", "day", "days", "week", "weeks", "天", "月", "周", "期"}


def find_dates(words: Sequence[str], today: date) -> dict[int, tuple[date, int]]:
    """For each word that begins a date: the date, and where it ends."""
    if _SIGNS.isdisjoint(words):
        return {}
    plain, starts = _with_digits(words)
    dates = {}
    for index in range(len(plain)):
        text = " ".join(plain[index : index + 9])
        match = next(filter(None, (form.match(text) for form in _FORMS)), None)
        if match and (day := _date(match.groupdict(), today)):
            dates[starts[index]] = day, starts[index + match[0].count(" ") + 1]
    return dates


def _with_digits(words: Sequence[str]) -> tuple[list[str], list[int]]:
    plain, starts = [], [0]
    while starts[-1] < len(words):
        word, end = read_number(words, starts[-1]) or (words[starts[-1]], starts[-1] + 1)
        plain.append(str(word))
        starts.append(end)
    return plain, starts


def _date(parts: dict[str, str], today: date) -> date | None:
    try:
        if not (month := parts.get("month")):
            return today + timedelta(_days_ahead(parts, today))
        year = int(parts.get("year") or today.year)
        month_day = _MONTHS.get(month) or int(month), int(parts["day"])
        return date(year + (not parts.get("year") and month_day < (today.month, today.day)), *month_day)
    except (ValueError, OverflowError):  # February 30th
        return None


def _days_ahead(parts: dict[str, str], today: date) -> int:
    if "offset" in parts:
        return _OFFSETS[parts["offset"]]
    if "count" in parts:
        return int(parts["count"].replace("a", "1")) * (7 if parts["unit"] in ("week", "周") else 1)
    weekday = _WEEKDAYS[parts["weekday"]] if "weekday" in parts else min("123456日天".index(parts["han"]), 6)
    ahead = weekday - today.weekday()
    return ahead + 7 if parts.get("next") or ahead <= 0 else ahead
