"""Reads a question: tries each name that it may hold, and keeps the one whose path explains it best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from math import inf

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import singular
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.grounding import ABSENT, Fit, Grounder
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.meanings import Doubt, Query, Reading
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.roles import relation_asked
from engine.knowledge.understanding.schema import Schema, Step
from engine.knowledge.understanding.wordings import Wordings
from engine.knowledge.understanding.words import match, words_of
from engine.text.language import Phrase

MAX_MENTIONS = 8
MAX_WORDS = 60  # around the names; nothing longer is one question
TIE = 0.04
_LIKENESS = dict(zip(Likeness, (-0.2, -0.15, -0.1, 0.0, 0.15, 0.35, 0.5), strict=True))
_OF_KIND: dict[str | None, Phrase] = {"time": Phrase(" date", "时间"), "place": Phrase(" place", "地点")}
_ABOUT_THE_BOT = re.compile(
    r"((who|what|how|where) )?(are|were) you\b|what can you do|你(是|叫|会|能做)", re.IGNORECASE
)
_RELATED = re.compile(r"related|connected|connection|relation|link|关系|联系|关联")
_DESCRIBING = frozenset(
    ("about", "describe", "介绍", "描述", "关于", "人", "东西", "information", "info", "fact", "facts")
)


@lru_cache(maxsize=256)
def worth(mention: Mention, text: str) -> float:
    """Of reading this stretch as a name, on the scale of the words that a relation explains."""
    if mention.likeness == Likeness.PRONOUN:
        return 0.3 if mention.end > mention.start else 0.0
    typed = text[mention.start : mention.end]
    words = words_of(typed)
    size = sum(max(word.gain, 0.45 if word.chinese else 0.25) for word in words if word.text != ",")
    quoted = text[: mention.start].endswith(tuple('《“"「'))
    marked = quoted or (mention.start > 0 and typed != typed.lower())
    if mention.likeness >= Likeness.CASELESS:  # C++ rather than C
        size += 0.1 * (not typed[-1].isalnum())
    if not marked and (not any(word.cost for word in words) or singular(typed) in classes.THINGS):
        size -= 1.0
    return (
        size * (0.6 if mention.likeness == Likeness.NEW else 1) + 0.3 * marked + _LIKENESS[mention.likeness]
    )


class QuestionReader:
    def __init__(self, schema: Schema, wordings: Wordings) -> None:
        self._schema, self._wordings = schema, wordings

    def understood(self, text: str, mentions: Sequence[Mention], yes_no: bool) -> Reading | None:
        """None unless the best reading is sure."""
        mentions = _best(mentions, text)
        fits = [*self._fits(text, mentions, yes_no), *self._learned(text, mentions)]
        fits = _without_lesser_twins(fits)
        ranked = sorted(((_total(fit), fit) for fit in fits if _is_usable(fit)), key=lambda pair: -pair[0])
        if not ranked:
            return None
        score, best = ranked[0]
        if not yes_no and (narrowed := self._narrowed(best, mentions)):
            return narrowed
        if not best.sure:
            return None
        reading = _reading([fit for total, fit in ranked if total > score - TIE and fit.sure])
        topic = best.frame.topic
        namesakes = [
            m for m in mentions if m.likeness == topic.likeness == Likeness.NEAR and m.overlaps(topic)
        ]
        return replace(reading, doubt=reading.doubt or _doubt([topic, *namesakes], text))

    def not_understood(self, text: str, mentions: Sequence[Mention], yes_no: bool) -> Reading:
        """A question about no relation, or about one that the graph does not have."""
        named = _best([m for m in mentions if m.likeness != Likeness.DOUBTFUL], text)
        named.sort(key=lambda m: not _is_written_as_a_name(m, text))
        if not named or _ABOUT_THE_BOT.match(text):
            return Reading("question")
        related = _RELATED.search(text.lower())
        pairs = [pair for pair in _pairs(named) if yes_no or related]
        frame = Frame(text, *pairs[0]) if pairs else Frame(text, named[0])
        entity, target = frame.topic.name, frame.other.name if frame.other else None
        left = [
            frame.texts[i] for i in frame.counted if frame.words[i].gain and frame.texts[i] not in _DESCRIBING
        ]
        left = [word for word in left if singular(word) not in classes.THINGS or frame.class_noun is not None]
        path: tuple[Step, ...] = ()
        if left and not (related and target):
            if (step := self._new_step(frame)) is None:
                return Reading("question", withheld="complex")
            path = (step,)
        elif frame.topic.start == frame.topic.end:
            return Reading("question")
        rivals = [
            m for m in named if m.overlaps(frame.topic) and worth(m, text) > worth(frame.topic, text) - TIE
        ]
        return Reading("question", (Query(entity, path, target),), doubt=_doubt(rivals, text), frame=frame)

    def _new_step(self, frame: Frame) -> Step | None:
        """None unless one relation's name can hold all that the question says."""
        name, is_head = relation_asked(frame) or ("", True)
        weighty = [frame.words[i] for i in frame.counted if frame.costs[i] >= 0.5]
        ranks = any(word.text in classes.RANKING | classes.NEGATIONS for word in weighty)
        if not name or ranks or not all(match(word, words_of(name))[0] for word in weighty):
            return None
        if (known := self._schema.spelt(name)) is None:
            return Step(name, not is_head)
        if frame.wanted in _OF_KIND and frame.wanted != self._schema.kind(Step(known, not is_head)):
            return Step(name + _OF_KIND[frame.wanted]("zh" if frame.chinese else "en"), not is_head)
        return Step(known, not is_head)

    def _fits(self, text: str, mentions: Sequence[Mention], yes_no: bool) -> Iterator[Fit]:
        """Once a name leaves no word unexplained, those worth much less need not be tried."""
        floor = -inf
        for pair in [*(_pairs(mentions) if yes_no else ()), *((mention, None) for mention in mentions)]:
            value = sum(worth(mention, text) for mention in pair if mention)
            if value >= floor and len((frame := Frame(text, *pair)).words) <= MAX_WORDS:
                for fit in Grounder(self._schema, frame, target=True).fits():
                    if fit.sure and fit.present and fit.exact and fit.score > 0.5:
                        floor = max(floor, value - 0.6)
                    yield fit

    def _learned(self, text: str, mentions: Sequence[Mention]) -> Iterator[Fit]:
        for frame, path in self._wordings.matching(text, mentions):
            present = bool(self._schema.ends(frame.topic.name, path[0], limit=1))
            yield Fit(
                frame,
                path,
                sum(frame.gains) + 3 if present else -ABSENT,
                sure=True,
                present=present,
                learned=True,
            )

    def _narrowed(self, best: Fit, mentions: Sequence[Mention]) -> Reading | None:
        """With a second name that describes the first ("the 1997 film") or the answers ("which comedies")."""
        text, topic, graph = best.frame.text, best.frame.topic, self._schema.graph
        if best.learned:
            return None
        for other in mentions:
            class_noun = best.frame.class_noun is not None and text[: other.start].lower().endswith(
                ("which ", "what ")
            )
            if other.likeness < Likeness.VARIANT or other.overlaps(topic) or (best.sure and not class_noun):
                continue
            fits = Grounder(self._schema, Frame(text, topic, other)).fits()
            fit = max(fits, key=lambda fit: fit.score, default=None)
            if fit and fit.sure and fit.present and (not best.sure or fit.path == best.path):
                ends = self._schema.ends(topic.name, fit.path[0], limit=500)
                if len(fit.path) == 1 and any(graph.link(end, other.name) for end in ends):
                    return Reading("question", (Query(topic.name, fit.path, among=other.name),))
                if other.name not in ends and graph.link(topic.name, other.name):
                    return Reading("question", (Query(topic.name, fit.path),))
        return None


def _best(mentions: Sequence[Mention], text: str) -> list[Mention]:
    return sorted(mentions, key=lambda m: (-worth(m, text), -m.start))[:MAX_MENTIONS]


def _pairs(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    for one, other in combinations(mentions[:6], 2):
        if not one.overlaps(other) and one.name != other.name and other.start != other.end:
            yield (one, other) if one.start <= other.start else (other, one)


def _is_written_as_a_name(mention: Mention, text: str) -> bool:
    """Of "the director of Blorp", Blorp is the name even where "director" is an entity."""
    words = words_of(text[mention.start : mention.end])
    return mention.end > mention.start and (
        not words or words[0].capitalised or not all(w.senses for w in words)
    )


def _without_lesser_twins(fits: list[Fit]) -> list[Fit]:
    """An exact match wins over a name in other case or number, if it can answer the question."""
    able = [
        fit.frame.topic
        for fit in fits
        if fit.sure and fit.present and fit.frame.topic.likeness == Likeness.EXACT
    ]
    spans = {(topic.start, topic.end) for topic in able}
    return [
        fit
        for fit in fits
        if fit.frame.topic in able or (fit.frame.topic.start, fit.frame.topic.end) not in spans
    ]


def _total(fit: Fit) -> float:
    return fit.score + sum(worth(m, fit.frame.text) for m in (fit.frame.topic, fit.frame.other) if m)


def _is_usable(fit: Fit) -> bool:
    """A near name counts only where it has the facts asked for, and a name unsaid only where they fit."""
    topic = fit.frame.topic
    if topic.start == topic.end:
        return fit.sure and fit.exact
    return fit.present or topic.likeness not in (Likeness.NEAR, Likeness.DOUBTFUL)


def _doubt(rivals: Sequence[Mention], text: str) -> Doubt | None:
    rivals = [m for m in rivals if m.likeness not in (Likeness.NEW, Likeness.PRONOUN)]
    names = tuple(dict.fromkeys(mention.name for mention in rivals))
    if len(names) > 1 or (names and rivals[0].likeness == Likeness.DOUBTFUL):
        return Doubt(text[rivals[0].start : rivals[0].end], names)
    return None


def _reading(tied: Sequence[Fit]) -> Reading:
    best, frame = tied[0], tied[0].frame
    topics = [fit.frame.topic for fit in tied if fit.frame.topic.overlaps(frame.topic)]
    others = [m for fit in tied if (m := fit.frame.other) and frame.other and m.overlaps(frame.other)]
    paths = dict.fromkeys(
        fit.path for fit in tied if fit.frame.topic == frame.topic and fit.present == best.present
    )
    target = frame.other.name if frame.other else None
    stems = {word.stem for word in frame.words}
    solid = all(word.stem in stems for step in best.path for word in relation_named(step.relation).said)
    return Reading(
        "question",
        tuple(Query(frame.topic.name, path, target) for path in list(paths)[: 3 if best.present else 1]),
        doubt=_doubt(topics, frame.text) or _doubt(others, frame.text),
        frame=frame,
        solid=solid and len(best.path) == 1,
    )
