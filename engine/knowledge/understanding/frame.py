"""A sentence with its one or two names cut out: what is left must name the relation.

The frame knows what each word is worth, what kind of answer is wanted, and which words lie nearest to the
name. Who does what to whom is in roles.py.
"""

from functools import cached_property

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_past, singular, verb_of
from engine.knowledge.understanding.linker import Mention
from engine.knowledge.understanding.relation import names_doer
from engine.knowledge.understanding.vocabulary import ARTICLES, AUXILIARIES, PREPOSITIONS
from engine.knowledge.understanding.words import NAME, Word, words_of
from engine.matching import pattern_from

HARD = 1.5  # the cost of a word that changes what is asked: another name, "not", "first"
CHEAP = 0.15
_WHO = ("who", "whom", "谁", "哪位")
_WHICH = ("what", "which", "how_many", "什么", "哪", "哪个", "哪些", "哪一")
_MEASURES = ("long", "big", "large")
_MAKING = [word.stem for word in words_of("write create provide design")]
_NOT_PLAIN = classes.NEGATIONS | classes.RANKING


class Frame:
    def __init__(self, text: str, topic: Mention, other: Mention | None = None) -> None:
        self.text, self.topic, self.other = text, topic, other
        self.words: list[Word] = []
        position = 0
        for mention in sorted(filter(None, (topic, other)), key=lambda mention: mention.start):
            self.words += words_of(text[position : mention.start])
            if mention is topic:
                self.at = len(self.words)
            self.words.append(NAME)
            position = mention.end
        self.words += words_of(text[position:])
        self.texts = [word.text for word in self.words]
        self.chinese = any(word.chinese for word in self.words)
        self.asking = next((i for i in reversed(range(len(self.words))) if self.words[i].asks), None)
        self.gains, self.costs = self._worth()
        self.counted = [i for i, gain in enumerate(self.gains) if gain or self.costs[i]]

    def word(self, i: int) -> str:
        return self.texts[i] if 0 <= i < len(self.texts) else ""

    @property
    def counts(self) -> bool:
        return self.asking is not None and self.texts[self.asking] in ("how_many", "几", "几个", "多少")

    @property
    def pattern(self) -> str:
        slots = zip("xy", filter(None, (self.topic, self.other)), strict=False)
        return pattern_from(self.text, {slot: (mention.start, mention.end) for slot, mention in slots})

    @cached_property
    def class_noun(self) -> int | None:
        """Where "films" stands in "which films", "what kind of films"."""
        if self.asking is None or self.texts[self.asking] not in _WHICH:
            return None
        i = self.asking + 1 + (self.word(self.asking + 1) == "other")
        if i >= len(self.words) or not self.words[i].cost:
            return None
        while not self.chinese and self._is_noun(i + 1) and singular(self.texts[i]) == self.texts[i]:
            i += 1
        followed_by_name = self.word(i + 1) in (PREPOSITIONS | ARTICLES | {NAME.text}) - {"of"}
        return None if followed_by_name and not self.chinese and self.texts[self.asking] == "what" else i

    def _is_noun(self, i: int) -> bool:
        """Of a word that runs on from a noun, and is followed by no object."""
        runs_on = i < len(self.words) and self.words[i].cost > 0 and not is_past(self.texts[i])
        return runs_on and self.word(i + 1) in (*AUXILIARIES, "of", ",", "")

    @cached_property
    def measure(self) -> int | None:
        """Where "long" stands in "how long"."""
        asked = self.asking is not None and self.texts[self.asking] == "how"
        return (
            self.asking + 1
            if asked and self.asking is not None and self.word(self.asking + 1) in _MEASURES
            else None
        )

    @cached_property
    def wanted(self) -> str | None:
        if self.asking is None:
            return None
        if self.texts[self.asking] in _WHO:
            return "person"
        if self.measure is not None:
            return "number"
        if self.class_noun is None:
            return self.words[self.asking].kind
        noun = self.words[self.class_noun]
        if singular(noun.text) == "person" or (noun.tagged("agent") and names_doer(noun)):
            return "person"
        heads_its_phrase = self.class_noun + 1 == len(self.words) or not self.words[self.class_noun + 1].cost
        return noun.kind if heads_its_phrase else None

    def is_verb(self, i: int) -> bool:
        text, before, after = self.texts[i], self.word(i - 1), self.word(i + 1)
        if text in classes.ADJECTIVES or text in PREPOSITIONS:
            return True
        if before in (*ARTICLES, "'s") or i == self.class_noun:
            return False
        if "_" in text:
            return text.endswith(("_of", "_from", "_with", "_out", "_up", "_away"))
        if is_past(text):
            return True
        if i == self.at + 1 and any(word in ("do", "does", "did", "can") for word in self.texts[: self.at]):
            return True
        if after == "of" or (names_doer(self.words[i]) and not verb_of(text)):
            return False
        return bool(verb_of(text)) or before in ("who", "what")

    @cached_property
    def only_locates(self) -> bool:
        """Whether it says no more than "is in" or "is located in"."""
        locating = ("in", "located", "situated", "在", "位于", "坐落于")
        return any(text in locating for text in self.texts) and all(
            self.texts[i] in locating for i in self.counted
        )

    @cached_property
    def has_verb(self) -> bool:
        """One that says more than "is", "has" or "uses"."""
        verbs = (i for i, word in enumerate(self.words) if word.cost and not word.chinese and self.is_verb(i))
        return any(verb_of(self.texts[i]) not in ("use", "name", "list", "film") for i in verbs)

    def is_apposition(self, i: int) -> bool:
        """As "director" is in "the director Ang Lee"."""
        titled = self.word(i - 1) in ARTICLES or (self.word(i - 2) in ARTICLES and self.words[i - 1].cost > 0)
        before_name = self.word(i + 1) == NAME.text and self.words[i].cost >= CHEAP
        return before_name and titled and not self.chinese and not is_past(self.texts[i])

    @cached_property
    def orders(self) -> tuple[list[int], list[int]]:
        """The counted words from the name outwards: the likelier order, then the other."""
        left = [i for i in reversed(self.counted) if i < self.at]
        right = [i for i in self.counted if i > self.at]
        following = self.at + 1
        modifies = following + 1 in right and is_past(self.texts[following])  # "Ang Lee directed films"
        subject = self.word(self.at - 1) in (*AUXILIARIES, "where", "that", "which")
        if (
            self.chinese
            or self.word(following) == "'s"
            or (modifies and self.word(self.at - 1) != "by")
            or subject
        ):
            return right + left, left + right
        return left + right, right + left

    def _is_measured_act(self, i: int) -> bool:
        """The verb of "how fast can it run" adds nothing to "fast"."""
        how = self.asking is not None and self.texts[self.asking] == "how" and self.measure is None
        return (
            how and i > self.at and self.is_verb(i) and any(w.kind == "number" for w in self.words[: self.at])
        )

    def _lengthens_the_name(self, i: int) -> bool:
        """马德里 is not 德里, nor 北京大学 北京."""
        word = self.words[i]
        if i == self.at + 1 and word.text in classes.NAME_ENDINGS:
            return True
        stray = (
            word.chinese and len(word.text) == 1 and word.cost >= 0.5 and self.topic.start < self.topic.end
        )
        before = (
            i == self.at - 1
            and self.word(i - 1) in ("", ",", "请问")
            and self.text[self.topic.start - 1] == word.text
        )
        return stray and (before or (i == self.at + 1 and self.word(i + 1) in ("的", "是")))

    def _only_makes(self, i: int) -> bool:
        """In "wrote the music" and "creator of the script", the thing made names the relation."""
        made = next(
            (j for j in range(i + 1, len(self.words)) if self.texts[j] not in ("of", "the", *classes.THINGS)),
            i,
        )
        return (
            self.words[i].stem in _MAKING
            and made > i + 1
            and self.words[made].tagged("agent")
            and self.words[made].cost >= 1
            and not is_past(self.texts[made])
        )

    def _worth(self) -> tuple[list[float], list[float]]:
        gains, costs = [word.gain for word in self.words], [word.cost for word in self.words]
        has_content = self.has_verb or any(cost >= 0.5 for cost in costs)
        shouting = sum(word.capitalised for word in self.words) > max(2, len(self.words) / 2)
        for i, word in enumerate(self.words):
            named = word.capitalised and i > 0 and self.texts[i - 1] != "," and not shouting and word.cost
            lasts = word.text == "last" and self.word(i - 1) not in ("the", "its", "his", "her", "'s")
            if i == self.measure or lasts or self._only_makes(i):
                costs[i] = CHEAP
            elif self._lengthens_the_name(i):
                costs[i] = HARD
            elif named or word.text in _NOT_PLAIN or (word.text.isdigit() and abs(i - self.at) == 1):
                costs[i] = word.cost if self.chinese and len(word.text) == 1 and not named else HARD
            elif word.text in PREPOSITIONS and has_content:
                gains[i] = 0.0
            elif self.is_apposition(i) or self.is_apposition(i + 1) or word.text in classes.TIMES:
                costs[i] = min(word.cost, CHEAP)
            elif self._is_measured_act(i) or (
                i == self.class_noun
                and (
                    word.kind == "time"
                    or names_doer(word)
                    or not word.senses
                    or (word.kind == "number" and self.has_verb)
                )
            ):
                costs[i] = min(word.cost, 2 * CHEAP)
        if self.asking is not None:  # what is said outside the question's own clause is an aside
            breaks = [i for i, text in enumerate(self.texts) if text == ","]
            start = max((i for i in breaks if i < self.asking), default=0)
            end = min((i for i in breaks if i > self.asking), default=len(gains))
            if any(gains[start:end]):
                for i in (*range(start), *range(end, len(gains))):
                    gains[i], costs[i] = gains[i] / 2, costs[i] / 10
        return gains, costs
