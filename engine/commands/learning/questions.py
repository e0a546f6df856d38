"""The bot's questions, as generators: each yields a Turn, is sent the answer, and returns what it means."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from engine.commands import phrases
from engine.commands.grounding import ground
from engine.commands.learning.memory import Memory
from engine.commands.parsing import lexicon
from engine.commands.parsing.clauses import MAX_CLAUSE
from engine.commands.rendering import show
from engine.commands.states import label, leaves
from engine.commands.world import Unresolved, World
from engine.text.replies import read_reply
from engine.text.tokens import words
from engine.turn import Turn

T = TypeVar("T")
Talk = Generator[Turn, str, T]

MAX_OPTIONS = 26
_QUOTES = set("\"“”'")
_ASIDE = lexicon.PADDING | lexicon.DETERMINERS | {"function", "link"}


class Dropped(Exception):
    """The user gave up on the command."""


@dataclass
class Instead(Exception):
    """The user said another command in place of an answer."""

    sentence: str


class Questions:
    def __init__(self, memory: Memory, language: str, today: date) -> None:
        self._memory, self._app, self._language, self._today = memory, memory.app, language, today
        self.answers: list[str] = []

    def confirm(self, question: str) -> Talk[bool]:
        return _is_yes((yield Turn("question", question, ("yes", "no"))))

    def choose(self, question: str, options: Sequence[str], names: Sequence[str]) -> Talk[int | None]:
        """The option picked, by its text, its name or its number; None for "none of these"."""
        numbers = [str(number) for number in range(1, len(options) + 1)]
        while True:
            answer = yield Turn("question", question, (*options, phrases.NONE_OF_THESE(self._language)))
            for choices in (options, names, numbers):
                if (index := _index(answer, choices)) is not None:
                    return index
            if not _is_yes(answer):
                return None
            if len(options) == 1:
                return 0

    def which(self, phrase: str, kind: str, candidates: list[Any], world: World) -> Talk[list[Any]]:
        while True:
            question = phrases.WHICH_OBJECT(self._language, phrase=phrase, count=len(candidates))
            options = (*_labels(candidates)[:MAX_OPTIONS], phrases.ALL_OF_THEM(self._language))
            answer = yield Turn("question", question, options)
            narrowed, several = self._narrowed(answer, kind, candidates, world)
            if len(narrowed) == 1 or (narrowed and several):
                return narrowed
            if narrowed:
                phrase, candidates = answer, narrowed

    def value(self, question: str, kind: str, world: World, optional: bool, sentence: str = "") -> Talk[Any]:
        """None if it is skipped. An answer that says more may complete `sentence`."""
        options = _labels(world.objects()) if kind in self._app.object_types else []
        options += [show(self._app, kind, value, self._language) for value in self._app.values.get(kind, ())]
        options = options[:MAX_OPTIONS] + [phrases.SKIP(self._language)] * optional
        complaint = ""
        while True:
            answer = yield Turn("question", complaint + question, tuple(options))
            self.answers.append(answer)
            if optional and read_reply(answer) in ("skip", "no"):
                return None
            if kind == "text":
                self._check_text(answer)
            try:
                if (value := self.read(answer, kind, world)) is not None:
                    return value
            except Unresolved as unresolved:
                if unresolved.candidates and unresolved.node.type == kind:
                    return (yield from self.which(answer, kind, unresolved.candidates, world))
            if sentence and not self._is_command(answer) and self._is_plain(f"{sentence} {answer}"):
                raise Instead(f"{sentence} {answer}")
            self._check_subject(answer)
            complaint = phrases.NOT_A_VALUE(self._language, answer=answer)

    def read(self, phrase: str, kind: str, world: World) -> Any:
        """A phrase as a value of one type, or None."""
        if kind == "text":
            return phrase[1:-1] if len(phrase) > 2 and {phrase[0], phrase[-1]} <= _QUOTES else phrase
        objects = world.objects() if kind in self._app.object_types else []
        if (index := _index(phrase, _labels(objects))) is not None:
            return [objects[index]]
        grammar = self._memory.grammar()
        tagged = grammar.tagger.tag(phrase, self._today)
        if len(tagged.shapes) > MAX_CLAUSE:
            return None
        units = {
            w for p in grammar.profiles.values() for n in p.by_type.get(kind, ()) for w in p.cues[n].after
        }
        said = [
            index
            for index, shape in enumerate(tagged.shapes)
            if shape.role not in _ASIDE
            and (shape.types or units.isdisjoint(grammar.vocabulary.senses.get(shape.word, ())))
        ]
        nodes = [
            node
            for nodes in grammar.reducer.chart(tagged.shapes)
            for node in nodes
            if node.type == kind and all(node.start <= index < node.end for index in said)
            if said or len(tagged.shapes) == 1
        ]
        return world.value(min(nodes, key=lambda node: node.cost), tagged) if nodes else None

    def _narrowed(
        self, answer: str, kind: str, candidates: list[Any], world: World
    ) -> tuple[list[Any], bool]:
        """The candidates that the answer fits, and whether it may mean several."""
        if (index := _index(answer, _labels(candidates))) is not None:
            return [candidates[index]], False
        tagged = self._memory.grammar().tagger.tag(answer, self._today)
        if {shape.role for shape in tagged.shapes} - {"pronoun", *lexicon.PADDING} == {"all"}:
            return candidates, True
        self.answers.append(answer)
        try:
            named, several = self.read(answer, kind, world), True
        except Unresolved as unresolved:
            named, several = unresolved.candidates, False
        if named is None:  # a bare property: "blue", "(2, 3)"
            self._check_subject(answer)
            values = {v for x in tagged.lexemes if x.shape.role == "content" for v in x.values.values()}
            named, several = [item for item in candidates if values and values <= set(leaves(item))], False
        return [item for item in candidates if item in named], several

    def _is_command(self, sentence: str, exactly: bool = False) -> bool:
        readings = [part.readings[0] for part in ground(self._memory, sentence, self._today)]
        return bool(readings) and all(r.sure and (r.exact or not exactly) for r in readings)

    def _is_plain(self, sentence: str) -> bool:
        parts = ground(self._memory, sentence, self._today)
        return bool(parts) and not any(part.readings[0].doubtful for part in parts)

    def _check_text(self, answer: str) -> None:
        """Anything could be the text, but these need quotes."""
        if answer[0] not in _QUOTES and read_reply(answer) not in (None, "yes"):
            raise Dropped
        if answer.endswith(("?", "？")) or self._is_command(answer, exactly=True):
            raise Instead(answer)

    def _check_subject(self, answer: str) -> None:
        if read_reply(answer) not in (None, "yes"):
            raise Dropped
        parts = ground(self._memory, answer, self._today)
        if not parts or parts[0].readings[0].veto or parts[0].readings[0].anchored or len(words(answer)) > 3:
            raise Instead(answer)


def _is_yes(answer: str) -> bool:
    reply = read_reply(answer)
    if reply is None:
        raise Instead(answer)
    if reply in ("cancel", "undo"):
        raise Dropped
    return reply == "yes"


def _index(answer: str, choices: Sequence[str]) -> int | None:
    if answer in choices:
        return choices.index(answer)
    said = words(answer)
    return next((index for index, choice in enumerate(choices) if said and words(choice) == said), None)


def _labels(items: list[Any]) -> list[str]:
    """Numbered where two are alike."""
    labels = list(map(label, items))
    counts = Counter(labels)
    return [text if counts[text] == 1 else f"{text} #{index}" for index, text in enumerate(labels, 1)]
