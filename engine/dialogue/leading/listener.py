"""The user's side of a chat: works out what a sentence wants, and has `Guide` reply to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.dialogue.leading.guide import Guide
from engine.dialogue.leading.reactions import Reaction, reactions_to
from engine.dialogue.leading.referents import referents
from engine.dialogue.leading.visitor import Acquaintance
from engine.knowledge import Knowledge, Reading
from engine.knowledge.understanding.new_names import could_be_name
from engine.knowledge.understanding.reader import MAX_SENTENCE
from engine.text.language import Phrase
from engine.text.replies import read_reply
from engine.text.tokens import words
from engine.turn import Turn

_COMPLETED = Phrase("{name} is {text}", "{name}是{text}")
_NOD = 4  # words; a longer remark gets a nod even if it was not understood
_TRIED = 3  # referents that a question is tried on


@dataclass
class Heard:
    """One sentence. Each way of reading it is tried only when it is needed, and once."""

    knowledge: Knowledge
    text: str
    topics: list[str]  # what it may be about, the likeliest first

    def __post_init__(self) -> None:
        self.topic = next(iter(self.topics), None)
        self.short, self.reactions = read_reply(self.text), reactions_to(self.text)
        self.felt = next((felt for felt in self.reactions if felt not in ("switch", "travel")), None)

    @cached_property
    def reading(self) -> Reading:
        return self.knowledge.read(self.text, self.topic)

    @cached_property
    def named(self) -> list[str]:
        knowledge = self.knowledge
        found = (mention.name for mention in knowledge.linker.find(self.text[:MAX_SENTENCE]))
        names = [name for name in found if name != knowledge.user and not knowledge.graph.has_relation(name)]
        # A film may be called 喜欢, but "我很喜欢" does not name it.
        return [
            name for name in names if not self.felt or self.felt in reactions_to(self.text.replace(name, "X"))
        ]

    @property
    def new_name(self) -> str | None:
        """In a sentence that is not about it, only what is written as a name counts as one."""
        return next((name for name in self.reading.unknown if name[0].isupper()), None)


class Listener:
    def __init__(self, knowledge: Knowledge, guide: Guide, known: Acquaintance) -> None:
        self._knowledge, self._guide, self._known = knowledge, guide, known
        self._consulting = False  # the question-and-answer skill waits for the next sentence
        self._asked: set[str] = set()
        self._new_name: str | None = None  # that the bot has just asked about

    def hear(self, text: str) -> None:
        topics = [self._new_name] if self._new_name else []
        heard = Heard(self._knowledge, text, topics + self._referents(text))
        if self._took_as_reply(heard) or self._took_as_wish(heard):
            return
        reading = heard.reading
        if reading.kind == "question" and (heard.named or not heard.felt):
            self._answer(heard)
        elif reading.facts or reading.beliefs or (reading.private and not heard.felt):
            self._consult(text, heard.topic)
        elif heard.felt:  # one says "never heard of it" of a person too
            about = heard.named or self._referents(re.sub(r"\bit\b", "", text))
            self._react(heard.felt, next(iter(about), None))
        else:
            self._pick_up(heard)

    def _took_as_reply(self, heard: Heard) -> bool:
        """To what the bot said last: its question on a new name, one of the other skill's, or an offer."""
        guide, short, reactions = self._guide, heard.short, heard.reactions
        name, consulting, self._new_name, self._consulting = self._new_name, self._consulting, None, False
        if name and not (short or reactions) and heard.reading.kind == "neither":  # "A film by Nolan."
            self._consult(_COMPLETED(guide.language, name=name, text=heard.text.removeprefix("是")), name)
            return True
        if consulting:
            if short or not (heard.reading.kind == "question" or reactions.keys() - {"travel"}):
                self._consult(heard.text, heard.topic)
                return True
            self._knowledge.say("skip")
        if guide.offer and (short == "yes" or "more" in reactions):
            guide.aim(guide.offer)
            guide.open()
        elif guide.offer and (short or "bored" in reactions) and "switch" not in reactions:
            guide.offer = None
            guide.add("idle")
        elif short in ("no", "skip") and guide.has_asked:
            self._react("unfamiliar", heard.topic)
        elif short:
            self._react("wrong" if short == "wrong" else "more", heard.topic)
        else:
            return False
        return True

    def _took_as_wish(self, heard: Heard) -> bool:
        """To be called by a name, to travel somewhere, or to talk of something else."""
        guide, wanted = self._guide, heard.reactions.get("switch")
        if name := heard.reactions.get("name"):
            self._known.call(name)
            guide.add("met", name=name)
            guide.lead()
        elif "travel" in heard.reactions and any(guide.pass_on_hearsay(to, "visiting") for to in heard.named):
            return True
        elif wanted and (found := self._knowledge.linker.resolve(wanted)):
            guide.take_up(found[0].name)
        elif wanted and not (heard.named or heard.felt or heard.reading.queries) and could_be_name(wanted):
            self._ask_about(wanted)
        else:
            return False
        return True

    def _answer(self, heard: Heard) -> None:
        guide, knowledge, named = self._guide, self._knowledge, heard.named
        if named and _asks_who(heard.reading):
            return guide.describe(named[0])
        topics: Sequence[str | None] = heard.topics[:_TRIED] or (guide.topic,)
        fitting = (topic for topic in topics if not _asks_who(knowledge.read(heard.text, topic)))
        if turn := next(filter(None, (knowledge.answer(heard.text, topic) for topic in fitting)), None):
            guide.include(turn)
        elif not heard.reading.queries and heard.new_name:
            return self._ask_about(heard.new_name)
        else:
            guide.add("unanswered")
            if named and named[0] != guide.topic:
                return guide.describe(named[0])
        return guide.lead(naming=True)

    def _consult(self, text: str, topic: str | None) -> None:
        """Lets the question-and-answer skill learn from the sentence, and ask back if it needs to."""
        turn = self._knowledge.say(text, topic)
        self._consulting = bool(turn.options) or self._knowledge.waiting
        if turn.kind != "declined" or turn.facts:
            self._guide.include(turn)
        if not self._consulting:
            self._guide.lead(naming=True)

    def _pick_up(self, heard: Heard) -> None:
        """A remark that wants nothing may still name something to talk about."""
        guide = self._guide
        if other := next((name for name in heard.named if name != guide.topic), None):
            if not guide.pass_on_hearsay(other, "hearsay"):
                guide.describe(other)
        elif heard.new_name:
            self._ask_about(heard.new_name)
        else:
            if len(words(heard.text)) > _NOD:
                guide.add("heard")
            guide.lead()

    def _ask_about(self, name: str) -> None:
        guide = self._guide
        if guide.has_time and name not in self._asked:
            self._new_name, guide.offer = name, None
            self._asked.add(name)
            guide.add("new_name", topic=name)
            guide.draft.turn = Turn("question", "")
        else:
            guide.add("unknown_topic", topic=name)
            guide.lead(naming=True)

    def _react(self, reaction: Reaction, topic: str | None) -> None:
        guide = self._guide
        known = topic if topic and self._knowledge.graph.has_entity(topic) else None
        if known and reaction == "unfamiliar":
            return guide.describe(known, preface=reaction)
        if reaction != "more" and (topic or reaction != "liked"):
            guide.add(reaction, topic=topic)
        if reaction == "bye":
            return None
        if known and reaction in ("liked", "bored"):
            self._known.feel(known, liked=reaction == "liked")
        if known and reaction == "liked" and known != guide.topic:
            return guide.describe(known)
        leaving = reaction == "bored" and guide.hops_left == 2  # the next hop is still about this topic
        hurry = reaction == "bored" or (reaction == "familiar" and guide.hops_left > 0)
        guide.lead(hurry, naming=reaction in ("bored", "who", "wrong"))
        return guide.lead(hurry) if leaving else None

    def _referents(self, text: str) -> list[str]:
        answers = self._guide.last.turn.answers if self._guide.last else ()
        return referents(
            self._knowledge.graph, text, self._guide.recent, answers if len(answers) == 1 else ()
        )


def _asks_who(reading: Reading) -> bool:
    return any(not query.path and not query.target for query in reading.queries)
