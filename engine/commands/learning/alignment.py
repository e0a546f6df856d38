"""Given a sentence and the call that it meant: which words gave which argument, and what new words mean."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import chain, groupby, islice, pairwise, product
from typing import Any, NamedTuple

from engine.commands.grounding import parse_as
from engine.commands.impossible import Impossible
from engine.commands.parsing.grammar import Grammar
from engine.commands.parsing.lexemes import Tagged
from engine.commands.parsing.reduction import Node
from engine.commands.states import leaves
from engine.commands.world import Call, Unresolved, World
from engine.matching import Slot

Span = tuple[int, int]
MAX_MEANINGS = 40
MAX_UNKNOWN = 6  # words in a sentence
MAX_PHRASE = 4


class Alignment(NamedTuple):
    tagged: Tagged
    spans: dict[str, Span]  # in characters
    loose: int  # how many of them fit other objects too

    def covers(self, position: int) -> bool:
        return any(start <= position < end for start, end in self.spans.values())


class Paraphrase(NamedTuple):
    span: Span
    phrase: str
    meaning: str
    fills: str | None  # the argument that had no words before
    narrows: bool  # a phrase that fitted several objects now fits only the right ones
    vague: bool  # the phrase that it makes fits others too


class Aligner:
    def __init__(self, grammar: Grammar, call: Call, world: World, today: date) -> None:
        self._grammar, self._call, self._world, self._today = grammar, call, world, today

    def align(self, sentence: str) -> Alignment:
        tagged = self._grammar.tagger.tag(sentence, self._today)
        nodes = list(chain.from_iterable(self._grammar.reducer.chart(tagged.shapes)))
        options = [[*self._options(name, tagged, nodes)[:3], None] for name in self._call.arguments]
        best, best_score = Alignment(tagged, {}, 0), (0, 0, 0)
        for choice in islice(product(*options), 5000):
            picked = {
                name: option for name, option in zip(self._call.arguments, choice, strict=True) if option
            }
            spans = sorted(span for span, _ in picked.values())
            loose = sum(loose for _, loose in picked.values())
            score = len(spans), -loose, sum(end - start for start, end in spans)
            if score > best_score and all(left[1] <= right[0] for left, right in pairwise(spans)):
                best = Alignment(tagged, {name: span for name, (span, _) in picked.items()}, loose)
                best_score = score
        return best

    def paraphrases(self, alignment: Alignment) -> Iterator[Paraphrase]:
        """Each unknown phrase is tried as each value in play, and kept where the sentence then fits."""
        sentence, unknown = alignment.tagged.sentence, list(self._unknown(alignment))
        if not unknown:
            return
        # Where the verb is new too, it is the first strange word in English and the last in Chinese.
        verb = (
            None if self._anchored(sentence) else (min if sentence.isascii() else max)(s for s, _ in unknown)
        )
        for (start, end), meaning in product(unknown, self._meanings(alignment)):
            rephrased = f"{sentence[:start]}{meaning}{sentence[end:]}"
            tried = self.align(rephrased)
            if not (tried.covers(start) and tried.spans.keys() >= alignment.spans.keys()):
                continue
            spares_verb = verb is not None and not start <= verb < end
            if spares_verb or (self._anchored(rephrased) and (verb is None or meaning[0].isalpha())):
                fills = next(iter(tried.spans.keys() - alignment.spans.keys()), None)
                narrows = tried.loose < alignment.loose
                yield Paraphrase(
                    (start, end), sentence[start:end], meaning, fills, narrows, tried.loose > alignment.loose
                )

    def _anchored(self, sentence: str) -> bool:
        return parse_as(self._grammar, self._call.action.name, sentence, self._today).readings[0].anchored

    def _options(self, name: str, tagged: Tagged, nodes: list[Node]) -> list[tuple[Span, bool]]:
        kind, value = self._call.action.arguments[name], self._call.arguments[name]
        if kind == "text":
            return [(span, False) for span in _occurrences(tagged.sentence, value)]
        options = []
        for node in sorted((n for n in nodes if n.type == kind), key=lambda n: (n.start - n.end, n.cost)):
            try:
                if _same(self._world.value(node, tagged), value):
                    options.append((tagged.span(node.start, node.end), False))
            except Unresolved as unresolved:
                fits = unresolved.node.type != kind or all(item in unresolved.candidates for item in value)
                if unresolved.candidates and fits:
                    options.append((tagged.span(node.start, node.end), True))
            except Impossible:
                continue
        return sorted(dict.fromkeys(options), key=lambda option: option[1])

    def _unknown(self, alignment: Alignment) -> Iterator[Span]:
        """Runs of words that no seed knows, and their parts, longest first."""
        tagged, vocabulary = alignment.tagged, self._grammar.vocabulary
        flags = [
            shape.role == "content"
            and not (shape.types or alignment.covers(lexeme.start))
            and vocabulary.is_strange(shape.word)
            for shape, lexeme in zip(tagged.shapes, tagged.lexemes, strict=True)
        ]
        for flag, run in groupby(range(len(flags)), flags.__getitem__) if sum(flags) <= MAX_UNKNOWN else ():
            indices = list(run)
            for size in range(min(len(indices), MAX_PHRASE) if flag else 0, 0, -1):
                yield from (tagged.span(first, first + size) for first in indices[: len(indices) - size + 1])

    def _meanings(self, alignment: Alignment) -> list[str]:
        app, call = self._grammar.app, self._call
        listed = {value for values in app.values.values() for value in values}
        unsaid = [
            str(value)
            for name, value in call.arguments.items()
            if name not in alignment.spans
            and call.action.arguments[name] not in (*app.object_types, "text", "date", "letter")
        ]
        in_play = [
            leaf
            for leaf in leaves([call.arguments, self._world.state])
            if isinstance(leaf, str) and leaf in listed
        ]
        return list(dict.fromkeys([*unsaid, *nouns(self._grammar), *in_play]))[:MAX_MEANINGS]


def find_phrases(sentence: str, phrases: Mapping[str, str]) -> dict[str, Span]:
    """Where each phrase stands, with no two overlapping."""
    spans: dict[str, Span] = {}
    for name, phrase in sorted(phrases.items(), key=lambda item: -len(item[1])):
        for start, end in _occurrences(sentence, phrase):
            if all(end <= first or last <= start for first, last in spans.values()):
                spans.setdefault(name, (start, end))
    return spans


def _occurrences(sentence: str, phrase: str) -> list[Span]:
    """With any quotes around it. Whole words come first, and then the same letter case."""

    def misfit(match: re.Match[str]) -> tuple[bool, bool]:
        outside = sentence[match.start() - 1 : match.start()] + sentence[match.end() : match.end() + 1]
        return any(c.isascii() and c.isalnum() for c in outside), phrase not in match[0]

    text = re.escape(phrase.strip())
    matches = re.finditer(f'["“]{text}["”]|{text}', sentence, re.IGNORECASE) if text else ()
    return [match.span() for match in sorted(matches, key=misfit)]


def nouns(grammar: Grammar) -> list[str]:
    """The app's general words for its objects, such as "block"."""
    seeds = (utility.seeds[0] for utility in grammar.app.utilities.values() if not utility.arguments)
    return [
        str(seed[0]) for seed in seeds if not isinstance(seed[0], Slot) and len(str(seed[0]).split()) == 1
    ][:1]


def _same(found: Any, value: Any) -> bool:
    if isinstance(found, list) and isinstance(value, list):
        return len(found) == len(value) and all(item in value for item in found)
    return found == value
