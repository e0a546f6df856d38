"""Any system's replies: JSON Lines, a table, DuConv's `prediction<TAB>reference`, or plain lines."""

import re
from typing import NamedTuple

from engine.errors import FileError
from engine.text.files import lines_of, read_text
from engine.text.tables import split_rows
from eval.datasets.own import Record, is_json, read_records, text_of

_PREDICTION, _REFERENCE = ("prediction", "reply", "text"), ("reference", "response")
_HEADER = re.compile(r'(^|[\t,;|])\s*"?prediction"?\s*($|[\t,;|])', re.IGNORECASE)
_TOP = 10  # lines in which a header is looked for
_TITLE = 3  # lines, at most


class Prediction(NamedTuple):
    text: str
    reference: str | None = None


def read_predictions(path: str) -> list[Prediction]:
    """Either all have a reference, or none has."""
    text = read_text(path)
    lines = [line.rstrip() for line in lines_of(text)]
    said = list(filter(None, lines))
    if not said:
        raise FileError(path, "there are no predictions in it")
    if is_json(path) or path.lower().endswith(".csv") or any(map(_HEADER.search, said[:_TOP])):
        found = read_records(path, _PREDICTION[:1], _prediction)
        if len({each.reference is None for each in found}) > 1:
            raise FileError(path, "only some of the predictions have a reference")
        return found
    if any("\t" in line for line in said):
        return _pairs(path, text)
    if 2 * sum(line.count(";") == 1 for line in said) > len(said):
        raise FileError(path, "it seems split by semicolons: use tabs, or the header prediction;reference")
    return [Prediction(_spaced(line)) for line in lines]


def aligned(path: str, predictions: list[Prediction], count: int) -> list[str]:
    """One for each of a set's samples. A blank line is an empty reply only if the count needs it."""
    texts = [prediction.text for prediction in predictions]
    said = list(filter(None, texts))
    if len(said) == count:
        return said
    last = max(place for place, text in enumerate(texts, 1) if text)
    if last == count < 2 * len(said):
        return texts[:count]
    raise FileError(
        path,
        f"it has {len(said):,} predictions and the set {count:,} samples. Give one a line, in order and "
        "without a title; or put a tab and the reference after each",
    )


def _prediction(record: Record) -> Prediction:
    columns = [_PREDICTION, _REFERENCE] if record.keys() & _REFERENCE else [_PREDICTION]
    return Prediction(*(_spaced(text_of(record, *names)) for names in columns))


def _pairs(path: str, text: str) -> list[Prediction]:
    """A few lines of one column above the pairs are a title."""
    pairs: list[Prediction] = []
    for place, (line, cells) in enumerate(split_rows(text, "\t", path)):
        if any(cells[1:2]) and not any(cells[2:]):
            pairs.append(Prediction(*map(_spaced, cells[:2])))
        elif pairs or place >= _TITLE or any(cells[1:]):
            raise FileError(path, "expected a prediction, one tab and a reference", line)
    if not pairs:
        raise FileError(path, "there are no predictions in it")
    return pairs


def _spaced(text: str) -> str:
    return " ".join(text.split())
