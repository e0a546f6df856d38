"""What a sentence offers the learner from demonstrations: its words, and what the seeds tell of them."""

import re
from collections.abc import Hashable, Iterator, Mapping

from engine.commands.learning.programs import Column
from engine.commands.parsing import lexicon
from engine.commands.parsing.grammar import Grammar
from engine.commands.parsing.lexemes import Lexeme
from engine.matching.vectors import word_vectors
from engine.text.numbers import read_number

Link = tuple[Hashable, int]  # a weight that words share, and the column that it bears on

MAX_WORDS = 24
PRIORS: dict[Hashable, float] = {
    ("said", "function"): 3.5,
    ("said", "value"): 3.5,
    ("unsaid", "function"): -1.0,
    ("unsaid", "value"): -1.0,
    ("said", "place"): 1.0,
    ("unsaid", "place"): -0.5,
    ("said", "count"): 1.0,
    "in order": 1.5,
    "reads": 1.5,
}


class Evidence:
    def __init__(self, grammar: Grammar, columns: Mapping[Column, int]) -> None:
        self._grammar, self._columns = grammar, columns
        vocabulary = grammar.vocabulary
        owners: dict[str, set[str]] = {}
        for function in grammar.app.functions():
            for text in {part for seed in function.seeds for part in seed if isinstance(part, str)}:
                for lexeme in grammar.tagger.lexemes(text):
                    if lexeme.shape.role in ("content", "negation"):
                        owners.setdefault(lexeme.shape.word, set()).add(function.name)
        self._owners = {word: names.pop() for word, names in owners.items() if len(names) == 1}
        known = [vocabulary.written.get(word, word) for word in (*vocabulary.values, *vocabulary.words)]
        parts = sorted((word for word in known if len(word) > 2 and word.isalpha()), key=len, reverse=True)
        self._values = [value.casefold() for values in grammar.app.values.values() for value in values]
        self._glued = re.compile("|".join(parts) or "$^", re.IGNORECASE)

    def of(self, text: str) -> tuple[list[str], list[Link]]:
        lexemes = self._grammar.tagger.lexemes(re.sub(r"[A-Za-z]+|\d{3,}", self._unglued, text))[:MAX_WORDS]
        said = [lexeme.shape.word or lexeme.spelling for lexeme in lexemes] or [text]
        around = ["<", "<", *("$" if lexeme.values else lexeme.shape.word for lexeme in lexemes), ">"]
        grams = ["", f"={text.casefold()}", *said]
        for padded in (["<", *said, ">"], around[1:]):
            grams += [" ".join(padded[index : index + 2]) for index in range(len(padded) - 1)]
        return list(dict.fromkeys(grams)), [*self._names(lexemes, around), *self._numbers(lexemes, around)]

    def _unglued(self, word: re.Match[str]) -> str:
        """ "redonblue" is three words, "135" three numbers, and "ora" may be "orange"."""
        typed = word[0].casefold()
        if typed.isdecimal():
            return " ".join(typed)
        begun = [value for value in self._values if value.startswith(typed)]
        if len(begun) == 1 and (len(typed) < 3 or typed not in word_vectors()) and typed not in lexicon.ROLES:
            return begun[0]
        whole = typed in word_vectors() or self._grammar.tagger.lexemes(typed)[0].spelling != typed
        return typed if whole else self._glued.sub(r" \g<0> ", typed)

    def _names(self, lexemes: list[Lexeme], around: list[str]) -> Iterator[Link]:
        """Which functions and values are named, and between which words each value stands."""
        senses = self._grammar.vocabulary.senses
        mentions = [
            (index, value)
            for index, lexeme in enumerate(lexemes)
            for kind, value in lexeme.values.items()
            if kind in self._grammar.app.values
        ]
        said = {self._owners.get(sense) for lexeme in lexemes for sense in senses.get(lexeme.shape.word, ())}
        said.update(value for _, value in mentions)
        for (kind, *names), column in self._columns.items():
            if kind == "function" or (kind == "value" and mentions):
                yield ("said" if names[0] in said else "unsaid", kind), column
            if kind == "function":
                yield ("said" if names[0] in said else "unsaid", names[0]), column
                yield (len(mentions), names[0]), column
            for rank, (index, value) in enumerate(mentions) if kind == "role" else ():
                if value == names[-1]:
                    contexts = (
                        (rank, len(mentions)),
                        (-1, around[index + 1]),
                        (-2, around[index]),
                        (1, around[index + 3]),
                    )
                    yield from (((context, *names[:-1]), column) for context in contexts)
                    if (rank == 0) == (names[0] in self._grammar.app.actions):
                        yield "in order", column

    def _numbers(self, lexemes: list[Lexeme], around: list[str]) -> Iterator[Link]:
        """A number may be an object's place in the state, or how many objects change."""
        numbers = {
            index: found[0]
            for index, lexeme in enumerate(lexemes)
            if (found := read_number([lexeme.spelling]))
        }
        for (kind, *names), column in self._columns.items() if numbers else ():
            if kind in ("place", "place from the end", "count"):
                indices = [index for index, number in numbers.items() if abs(number) == names[0]]
                yield ("said" if indices else "unsaid", kind), column
                yield (bool(indices), kind, len(numbers) > 1), column
                for index in indices:
                    yield from (((kind, side, around[index + 2 + side]), column) for side in (-1, 1))
