"""An app's seeds, with any taught wordings, compiled for reading sentences."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.commands.app import App, Function
from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Lexeme, Shape, Shapes, shape_of
from engine.commands.parsing.mood import mark_mood
from engine.commands.parsing.readings import Reader, Reading
from engine.commands.parsing.reduction import Reducer
from engine.commands.parsing.seeds import Profile
from engine.commands.parsing.tagger import Tagger
from engine.commands.parsing.verbatim import Verbatim
from engine.commands.parsing.vocabulary import Vocabulary
from engine.commands.settings import Settings
from engine.matching import Ranker, Slot
from engine.matching.pattern import Parts

PARSES_KEPT = 4096


class Grammar:
    def __init__(self, app: App, settings: Settings) -> None:
        self.app = app
        self.vocabulary = Vocabulary(app, settings.rephrase)
        self.tagger = Tagger(self.vocabulary)
        self.profiles = {name: Profile(action) for name, action in app.actions.items()}
        self._ranker = Ranker(settings.similarity)
        self.reducer = Reducer(app, self.vocabulary)
        self._verbatim = Verbatim(self.vocabulary)
        self._reader = Reader(self.profiles, self._ranker, self.vocabulary)
        # A reading depends on shapes alone, and people say the same shapes again and again.
        self.read = lru_cache(PARSES_KEPT)(self._read)
        for utility in app.utilities.values():
            for seed in map(self._seed, utility.seeds):
                if settings.reduce or len(seed) == 1:
                    self.reducer.add(utility, seed)
        verbs = {verb for profile in self.profiles.values() for verb in self._add_seeds(profile)}
        self.vocabulary.verbs = {word for word, senses in self.vocabulary.senses.items() if verbs & {*senses}}
        self._refresh()

    def search(self, shapes: Shapes) -> list[Reading]:
        """The best reading and all its near rivals, even for a clause that is word for word a seed."""
        return self._reader.read(shapes, self.reducer.chart(shapes))

    def rank(self, shapes: Shapes, actions: Iterable[str], reach: float = math.inf) -> list[Reading]:
        """The readings of these actions that are within `reach` of the best."""
        return self._reader.rank(shapes, self.reducer.chart(shapes), actions, reach)

    def add_wording(self, action: Function, parts: Parts, implied: Mapping[str, str]) -> None:
        self._refresh()  # its words may have been taken for typos
        self._add(self.profiles[action.name], self._seed(parts, taught=True), implied)
        self._refresh()

    def add_word(self, phrase: str, meaning: str) -> None:
        if len(self.tagger.lexemes(meaning)) == 1 and lexicon.key(meaning) not in self.vocabulary.paraphrases:
            self.vocabulary.paraphrases[self.vocabulary.add_phrase(phrase)] = meaning
            self._refresh()

    def _read(self, shapes: Shapes) -> list[Reading]:
        chart = self.reducer.chart(shapes)
        return self._verbatim.read(shapes, chart) or self._reader.read(shapes, chart)

    def _add_seeds(self, profile: Profile) -> set[str]:
        """Gives the verbs that they open with."""
        action, verbs = profile.action, set[str]()
        for seed in map(self._seed, action.seeds):
            verbs.update(shape.word for shape in seed[:1] if shape.role == "content")
            profile.vetoes.update(shape.word for shape in seed if shape.role in lexicon.VETOES)
            self._add(profile, seed, {})
        # "draw_circle(color)" tells that these words, too, are about this action.
        arguments = [name for name, kind in action.arguments.items() if kind not in self.app.object_types]
        names = " ".join([action.code.__name__, *arguments]).replace("_", " ")
        profile.words.update(shape.word for shape in self._seed((names,)))
        return verbs

    def _add(self, profile: Profile, seed: list[Shape], implied: Mapping[str, str]) -> None:
        bag = profile.add(seed)
        self._ranker.add(bag, profile.action.name)
        if implied:
            profile.implied[bag] = implied
        if all(shape.word in profile.vetoes for shape in seed if shape.role in lexicon.VETOES):
            self._verbatim.add(profile.action, seed, implied)

    def _seed(self, parts: Parts, taught: bool = False) -> list[Shape]:
        lexemes: list[Lexeme] = []
        for part in parts:
            if isinstance(part, Slot):
                lexemes.append(Lexeme(shape_of(part.name, "slot"), {}, 0, 0, ""))
                continue
            self.vocabulary.add_spellings(part)
            for lexeme in self.tagger.lexemes(part):
                word = lexeme.shape.word or lexicon.key(part[lexeme.start : lexeme.end])
                lexeme.shape = shape_of(word, lexeme.shape.role)
                lexemes.append(lexeme)
        seed = [shape for shape in mark_mood("", lexemes, self.vocabulary).shapes if shape.role != "particle"]
        words = [shape.word for shape in seed if shape.role != "slot"]
        self.vocabulary.add_words(words, taught)
        return seed

    def _refresh(self) -> None:
        self.read.cache_clear()
        self.tagger.refresh()


@lru_cache(maxsize=32)
def seed_grammar(app: App, settings: Settings) -> Grammar:
    """Shared by all of an app's users, and never taught."""
    return Grammar(app, settings)
