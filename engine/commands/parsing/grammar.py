"""An app's seeds, with any taught wordings, compiled for reading sentences."""

from collections.abc import Mapping
from functools import lru_cache

from engine.commands.app import App, Function
from engine.commands.parsing import lexicon
from engine.commands.parsing.clauses import split
from engine.commands.parsing.lexemes import Lexeme, Shape
from engine.commands.parsing.mood import mark_mood
from engine.commands.parsing.readings import Reader
from engine.commands.parsing.reduction import Reducer
from engine.commands.parsing.seeds import Profile
from engine.commands.parsing.tagger import Tagger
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
        self._ranker: Ranker[str] = Ranker(settings.similarity)
        self.reducer = Reducer(app, self.vocabulary)
        self.reader = Reader(self.profiles, self.reducer, self._ranker, self.vocabulary)
        # Both depend on shapes alone, and people say the same shapes again and again.
        self.read = lru_cache(PARSES_KEPT)(self.reader.read)
        self.split = lru_cache(PARSES_KEPT)(lambda shapes: split(shapes, self.read))

        for utility in app.utilities.values():
            for parts in utility.seeds:
                seed = self._seed(parts)
                if settings.reduce or len(seed) == 1:
                    self.reducer.add(utility, seed)
        verbs: set[str] = set()
        for name, action in app.actions.items():
            profile = self.profiles[name]
            for parts in action.seeds:
                seed = self._seed(parts)
                self._ranker.add(profile.add(seed), name)
                verbs.update(shape.word for shape in seed[:1] if shape.role == "content")
                profile.vetoes.update(shape.word for shape in seed if shape.role in lexicon.VETOES)
            # "draw_circle(color)" tells that these words, too, are about this action.
            arguments = [name for name, kind in action.arguments.items() if kind not in app.object_types]
            names = " ".join([action.code.__name__, *arguments]).replace("_", " ")
            profile.words.update(shape.word for shape in self._seed((names,)))
        self.vocabulary.verbs.update(
            w for w, senses in self.vocabulary.senses.items() if verbs.intersection(senses)
        )
        self._refresh()

    def add_wording(self, action: Function, parts: Parts, implied: Mapping[str, str]) -> None:
        self._refresh()  # its words may have been taken for typos
        profile = self.profiles[action.name]
        bag = profile.add(self._seed(parts, taught=True))
        self._ranker.add(bag, action.name)
        if implied:
            profile.implied[bag] = implied
        self._refresh()

    def add_word(self, phrase: str, meaning: str) -> None:
        if len(self.tagger.lexemes(meaning)) == 1 and lexicon.key(meaning) not in self.vocabulary.paraphrases:
            self.vocabulary.paraphrases[self.vocabulary.add_phrase(phrase)] = meaning
            self._refresh()

    def _seed(self, parts: Parts, taught: bool = False) -> list[Shape]:
        lexemes: list[Lexeme] = []
        for part in parts:
            if isinstance(part, Slot):
                lexemes.append(Lexeme(Shape(part.name, "slot"), {}, 0, 0, ""))
                continue
            self.vocabulary.add_spellings(part)
            for lexeme in self.tagger.lexemes(part):
                word = lexeme.shape.word or lexicon.key(part[lexeme.start : lexeme.end])
                lexemes.append(lexeme._replace(shape=Shape(word, lexeme.shape.role)))
        seed = [shape for shape in mark_mood("", lexemes, self.vocabulary).shapes if shape.role != "particle"]
        words = [shape.word for shape in seed if shape.role != "slot"]
        self.vocabulary.add_words(words, taught)
        return seed

    def forget_parses(self) -> None:
        self.read.cache_clear()
        self.split.cache_clear()

    def _refresh(self) -> None:
        self.forget_parses()
        self.tagger.refresh()


@lru_cache(maxsize=32)
def seed_grammar(app: App, settings: Settings) -> Grammar:
    """Shared by all of an app's users, and never taught."""
    return Grammar(app, settings)
