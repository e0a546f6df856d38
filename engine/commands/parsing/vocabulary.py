"""The words that one app understands: its seeds' own, their synonyms, its values, and what users taught."""

from collections.abc import Iterable
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.commands.app import App
from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Shapes
from engine.commands.parsing.lexicon import key, root, spelled
from engine.matching import Trie
from engine.matching.vectors import word_vectors
from engine.text.dates import DATE_WORDS
from engine.text.numbers import NUMBER_WORDS


class Vocabulary:
    def __init__(self, app: App, rephrase: bool = True) -> None:
        self.rephrase = rephrase
        self.types = {kind for function in app.functions() for kind in function.arguments.values()}
        self.object_types = app.object_types
        self.verbs: set[str] = set()  # words that open a seed, and their synonyms
        self.phrases: Trie[str] = Trie()
        self.words: set[str] = set()  # of seeds and learned wordings
        self._taught: set[str] = set()
        self.senses: dict[str, tuple[str, ...]] = {}  # the seed words that a word may stand for, itself first
        self.values: dict[str, dict[str, str]] = {}  # a phrase's value in each type that lists it
        self.written: dict[str, str] = {}  # a key as people would spell it
        self.paraphrases: dict[str, str] = {}  # taught words, and what they mean
        self._spellings: dict[str, None] = dict.fromkeys(sorted(NUMBER_WORDS))
        if "date" in self.types:
            self._spellings |= dict.fromkeys(sorted(DATE_WORDS))
        for kind, values in app.values.items():
            for value, synonyms in values.items():
                for phrase in (value, *synonyms) if rephrase else (value,):
                    name = self.add_phrase(phrase)
                    for form in (
                        name,
                        *(other for other, first in lexicon.SPELLINGS.items() if first == name),
                    ):
                        self.values.setdefault(form, {})[kind] = value
        for phrase in lexicon.COMMON_PHRASES:
            self.add_phrase(phrase)
        self._add_synonyms(app)

    def _add_synonyms(self, app: App) -> None:
        texts = (part for f in app.functions() for seed in f.seeds for part in seed if isinstance(part, str))
        names = (
            name.replace("_", " ") for f in app.actions.values() for name in (f.code.__name__, *f.arguments)
        )
        seeds = dict.fromkeys(chain(texts, names))
        said = f" {' | '.join(map(key, seeds))} "
        self._groups: dict[str, list[list[str]]] = {}
        for group in (*app.synonyms, *lexicon.SYNONYMS) if self.rephrase else ():
            if any(all(f" {word} " in said for word in key(phrase).split()) for phrase in group):
                # A phrase must not hide a value: "turn on" where "on" is one.
                phrases = [p for p in group if " " not in p or self.values.keys().isdisjoint(key(p).split())]
                keys = [self.add_phrase(phrase) for phrase in phrases]
                for name in keys:
                    self._groups.setdefault(name, []).append(keys)
                    self.senses.setdefault(name, ())

    def add_spellings(self, text: str) -> None:
        for spelling in spelled(text):
            self._spellings[spelling] = None
            self.written.setdefault(root(spelling), spelling)

    def add_phrase(self, phrase: str) -> str:
        self.add_spellings(phrase)
        name = key(phrase)
        self.written.setdefault(name, phrase)
        self.phrases.at(name.split()).meanings[:] = [name]
        return name

    def add_words(self, words: Iterable[str], taught: bool) -> None:
        for word in words:
            if word not in self.words:
                if taught and not self.senses.get(word):
                    self._taught.add(word)
                self.words.add(word)
                self.senses[word] = (word, *self.senses.get(word, ()))
                for other in chain.from_iterable(self._groups.get(word, ()) if not taught else ()):
                    if word not in self.senses[other]:
                        self.senses[other] += (word,)

    def is_strange(self, word: str) -> bool:
        """To the seeds; a taught wording may have it."""
        return word in self._taught or not self.senses.get(word)

    def cannot_explain(self, shapes: Shapes) -> bool:
        """There is an unknown word, and no free text that it could be part of."""
        for shape in shapes:
            if shape.word not in self.senses and shape.role == "content" and not shape.types:
                return "text" not in self.types
        return False

    def repaired(self, word: str) -> str:
        """A slip of the keys is mended. A real word is left alone: "bed" is not "red"."""
        if word in self._spellings or root(word) in self.senses or root(word) in self.values:
            return word
        if not (self.rephrase and 3 <= len(word) <= 30 and word.isascii() and word.isalpha()):
            return word
        return word if word in word_vectors() else self.nearest_spelling(word) or word

    def nearest_spelling(self, word: str) -> str | None:
        """The one known word that is nearest, the app's own before the language's."""
        limit = 2 if len(word) >= 8 else 1
        plurals = [word[:-1]] if word.endswith("s") and len(word) > 4 else []
        for typed, ending in [(word, ""), *((singular, "s") for singular in plurals)]:
            found = process.extract(
                typed, list(self._spellings), scorer=OSA.distance, score_cutoff=limit, limit=None
            )
            ranks: dict[tuple[int, bool, bool], dict[str, str]] = {}
            for spelling, distance, _ in found:
                if len(spelling) > 2 and (
                    spelling[0] == word[0] or len(word) > 5 or sorted(spelling) == sorted(word)
                ):
                    own = root(spelling) in self.words or root(spelling) in self.values
                    rank = distance, sorted(spelling) != sorted(typed), not own
                    ranks.setdefault(rank, {}).setdefault(root(spelling), spelling)
            if ranks:
                best = sorted(ranks[min(ranks)].values())
                return best[0] + ending if len(best) == 1 else None
        return None
