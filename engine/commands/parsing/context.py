"""A clause as one action sees it. Costs are on one scale, where 1 is a word that nothing explains."""

from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Shapes
from engine.commands.parsing.reduction import Chart
from engine.commands.parsing.seeds import MUTE, Profile
from engine.commands.parsing.vocabulary import Vocabulary

SYNONYM = 0.05
MARGIN = 0.12  # readings nearer than this in cost are rivals
DOUBT = 1.0  # a step that costs this much is not taken without asking
MISSING = 1.1  # a required argument
FOREIGN = 1.3  # a word of another action
STRAY = 1.5  # a value that no argument takes
_SMALL_WORDS = {"link": 0.15, "pronoun": 0.1, "function": 0.06, "quoted": STRAY, "pinned": STRAY}


class Context:
    def __init__(self, profile: Profile, shapes: Shapes, chart: Chart, vocabulary: Vocabulary) -> None:
        self.profile, self.shapes, self.chart, self.vocabulary = profile, shapes, chart, vocabulary
        self.skips = list(map(self._skip, range(len(shapes))))  # to leave each out of every argument

    def sense(self, word: str) -> str | None:
        """The action's own word for `word`."""
        own, best = self.profile.words, None
        if word in own:
            return word
        for sense in self.vocabulary.senses.get(word, ()):
            if sense in own and (best is None or own[sense] > own[best]):
                best = sense
        return best

    def neighbours(self, index: int, step: int) -> list[str]:
        """The next few words in one direction, up to a value, as the action would say them."""
        words: list[str] = []
        while 0 <= index < len(self.shapes) and len(words) < 3:
            shape = self.shapes[index]
            if shape.role in ("link", "quoted", "pinned") or not shape.word:
                break
            if shape.role not in MUTE:
                words.append(self.sense(shape.word) or shape.word)
            index += step
        return words

    def exists_already(self, index: int) -> bool:
        """After "the", a phrase for an object is not for an action that takes none, such as adding one."""
        objects = self.vocabulary.object_types
        return objects.isdisjoint(self.profile.by_type) and any(n.type in objects for n in self.chart[index])

    def _skip(self, index: int) -> float:
        word, role, types = (shape := self.shapes[index]).word, shape.role, shape.types
        if role in lexicon.DETERMINERS:
            return 0.0
        if role == "link" and self._parts_verbs(index):
            return DOUBT
        previous = self.shapes[index - 1] if index else None
        if previous and previous.role == "definite" and self.exists_already(index):
            return STRAY if types else DOUBT
        if role != "pinned" and (sense := self.sense(word)):
            return (
                0.35 if types and role == "content" and "letter" not in types else SYNONYM * (sense != word)
            )
        if role == "filler":  # but not in "the next song"
            modifies = previous and previous.role in lexicon.DETERMINERS and index + 1 < len(self.shapes)
            return DOUBT if modifies else 0.0
        if role != "content":
            return DOUBT if role in lexicon.VETOES else _SMALL_WORDS.get(role, 0.0)
        if previous and previous.types and any(node.is_noun() for node in self.chart[index]):
            return 0.3  # "make A a red one"
        if types:
            return 0.45 if self._is_old_value(index) else STRAY
        return FOREIGN if word in self.vocabulary.words else DOUBT

    def _parts_verbs(self, link: int) -> bool:
        """Then there are two commands."""
        verbs = [shape.word in self.vocabulary.verbs and not shape.types for shape in self.shapes]
        return any(verbs[:link]) and any(verbs[link + 1 : link + 2])

    def _is_old_value(self, index: int) -> bool:
        """As "blue" is in "from blue to red"."""
        if not index or self.shapes[index - 1].word not in ("from", "从"):
            return False
        types = set(self.shapes[index].types)
        return any(types.intersection(shape.types) for shape in self.shapes[index + 2 : index + 4])
