"""Any system's replies: JSON Lines, a table, DuConv's `prediction<TAB>reference`, or plain lines."""

import re
from typing import NamedTuple

from engine.errors import FileError
from engine.text.files import lines_of, read_lines, read_text
from eval.datasets.own import Record, is_json, read_records, text_of

_PREDICTION, _REFERENCE = ("prediction", "reply", "text"), ("reference", "response")
_HEADER = re.compile(r'(^|[\t,;|])\s*"?prediction"?\s*($|[\t,;|])', re.IGNORECASE)
_TOP = 10  # lines in which a header is looked for


class Prediction(NamedTuple):
    text: str
    reference: str | None = None


def read_predictions(path: str) -> list[Prediction]:
    """Either all have a reference, or none has."""
    lines = list(read_lines(path))
    if not lines or is_json(path) or any(_HEADER.search(text) for _, text in lines[:_TOP]):
        found = read_records(path, _PREDICTION[:1], _prediction)
        if len({each.reference is None for each in found}) > 1:
            raise FileError(path, "only some of the predictions have a reference")
        return found
    if any("\t" in text.rstrip() for _, text in lines):
        return _pairs(path, lines)
    if 2 * sum(text.count(";") == 1 for _, text in lines) > len(lines):
        raise FileError(
            path, "it seems to be split by semicolons: use tabs, or the header prediction;reference"
        )
    return [Prediction(text.strip()) for text in lines_of(read_text(path))]


def aligned(path: str, predictions: list[Prediction], count: int) -> list[str]:
    """One for each of a set's samples. A blank line is an empty reply only if the count needs it."""
    texts = [prediction.text for prediction in predictions]
    said = list(filter(None, texts))
    if len(said) == count:
        return said
    if len(texts) >= count and not any(texts[count:]) and texts.count("") < count / 2:
        return texts[:count]
    raise FileError(
        path,
        f"it has {len(said):,} predictions and the set {count:,} samples. Give one a line, in order and "
        "without a title; or put a tab and the reference after each",
    )


def _prediction(record: Record) -> Prediction:
    has_reference = any(name in record for name in _REFERENCE)
    return Prediction(text_of(record, *_PREDICTION), text_of(record, *_REFERENCE) if has_reference else None)


def _pairs(path: str, lines: list[tuple[int, str]]) -> list[Prediction]:
    """A first line without a second column is a title."""
    rows = [(line, [cell.strip() for cell in text.rstrip().split("\t")]) for line, text in lines]
    for line, cells in (rows := rows[len(rows[0][1]) == 1 :]):
        if len(cells) != 2:
            raise FileError(path, "expected a prediction, one tab and a reference", line)
    return [Prediction(*cells) for _, cells in rows]
