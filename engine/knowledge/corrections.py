"""Turns "no, it's Tom Hardy" into a wording, where the graph shows what was meant, or else into a fact."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from engine.knowledge import phrases
from engine.knowledge.answers import MAX_ANSWERS, follow, stored_answer
from engine.knowledge.conversation import ChangeOfSubject, Conversation, Exchange
from engine.knowledge.teaching import confirmed, names_in, store_facts
from engine.knowledge.understanding.grounding import Grounder, Path
from engine.knowledge.understanding.meanings import Reading
from engine.knowledge.understanding.reader import Context
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema
from engine.knowledge.understanding.sentences import question
from engine.knowledge.understanding.words import match
from engine.matching import Matcher
from engine.text.replies import read_reply
from engine.turn import Turn

MAX_SUGGESTIONS = 4
_NO = "(no|nope|wrong|[no] that is (wrong|not right|incorrect))"
_CORRECTIONS = {
    "answer": [
        f"{_NO} [it (is|was|should be)|they are] {{said}}",
        f"[{_NO}] the [right|correct] answer is {{said}}",
        "(不对|不是|错了|不)[答案|正确答案|应该][是]{said}",
        "[正确]答案是{said}",
    ],
    "relation": [f"[{_NO}] i (meant|mean) [the|its] {{said}}", "[不对|不是]我(问|想问|说)的是{said}"],
}


@cache
def _corrections() -> Matcher[str]:
    return Matcher.of(_CORRECTIONS)


def is_correction(reply: str) -> bool:
    return read_reply(reply) in ("no", "wrong") or (
        read_reply(reply) is None and bool(_corrections().match(reply))
    )


def correct(talk: Conversation, reading: Reading, answer: Turn, reply: str) -> Exchange[Turn]:
    query = reading.queries[0]
    if read_reply(reply):
        if query.target is not None:
            return _disputed(talk, answer)
        offered = suggestions(talk, reading)
        text = talk.say(phrases.ASK_ANSWER) + (talk.say(phrases.OR_PICK) if offered else "")
        reply = yield Turn("question", text, (*offered, talk.say(phrases.DO_NOT_KNOW)))
        if reply in offered:
            return taught(talk, reading, offered[reply])
        if read_reply(reply):
            return _disputed(talk, answer)
    if (turn := (yield from from_reply(talk, reading, reply))) is None:
        raise ChangeOfSubject
    if turn.inferred is None and not turn.answers and reading.solid:
        _disputed(talk, answer)
    return turn


def suggestions(talk: Conversation, reading: Reading) -> dict[str, Path]:
    """Other questions that the graph can answer about the entity, the closest to what was typed first."""
    query = reading.queries[0]
    if reading.frame is None or query.target is not None:
        return {}
    fits = sorted(Grounder(talk.schema, reading.frame).fits(), key=lambda fit: -fit.score)
    steps = [fit.path[0] for fit in fits if fit.present and len(fit.path) == 1 and fit.path != query.path]
    return {
        question(*step.question(query.entity), talk.language): (step,) for step in steps[:MAX_SUGGESTIONS]
    }


def from_reply(talk: Conversation, reading: Reading, reply: str) -> Exchange[Turn | None]:
    """Acts on a reply that gives the answer, or names the relation. None if it does neither."""
    query = reading.queries[0]
    found = next(iter(_corrections().match(reply)), None)
    said = reply[found.spans["said"][0] :] if found else reply
    names, sure = ([], False) if found and found.meaning == "relation" else names_in(talk, said)
    paths = _paths_to(talk.schema, query.entity, names) if names and reading.frame else []
    if not paths and (path := _path_named(talk, query.entity, said)):
        return taught(talk, reading, path)
    if not names or query.target is not None:
        return None
    if paths := _ranked(talk.schema, reading, [path for path in paths if path != query.path]):
        if len(paths) == 1 and not reading.solid and _could_mean(reading, paths[0]):
            return taught(talk, reading, paths[0])
        options = [talk.state(follow(talk.schema, query.entity, path).get(names[0], ())) for path in paths]
        if (place := (yield from talk.choose(talk.say(phrases.WHICH_PATH), options))) is not None:
            return taught(talk, reading, paths[place])
    if len(query.path) != 1:
        return Turn("declined", talk.say(phrases.NOT_STORED))
    facts: Sequence[tuple[str, str, str]] = [query.path[0].triple(query.entity, name) for name in names]
    facts = facts if sure else (yield from confirmed(talk, facts))
    return store_facts(talk, facts) if facts else Turn("declined", talk.say(phrases.NOT_STORED))


def taught(talk: Conversation, reading: Reading, path: Path) -> Turn:
    """Answers by this path, and learns the wording, unless it spells out another relation's own name."""
    query = reading.queries[0]
    answer = stored_answer(talk, [query._replace(path=path)])
    if reading.frame is None or (reading.solid and path != (query.path[0].reversed(),)):
        return answer or Turn("declined", talk.say(phrases.UNKNOWN))
    talk.reader.wordings.teach(reading.frame, path, instead_of=query.path)
    learned = Turn("learned", talk.say(phrases.WORDING_LEARNED).strip())
    return replace(answer, text=talk.say(phrases.WORDING_LEARNED) + answer.text) if answer else learned


def _disputed(talk: Conversation, answer: Turn) -> Turn:
    """Only where it is plain which fact is meant. One's own fact is simply taken back."""
    if answer.inferred is not None or len(answer.facts) != 1:
        return Turn("declined", talk.say(phrases.NOT_STORED if answer.inferred else phrases.NEVER_MIND))
    if talk.store.retract(answer.facts[0], talk.user):
        return Turn("learned", talk.say(phrases.FORGOTTEN), facts=answer.facts)
    if talk.store.vote(answer.facts[0], talk.user, False):
        return Turn("learned", talk.say(phrases.DISPUTED), facts=answer.facts)
    return Turn("declined", talk.say(phrases.NEVER_MIND))


def _path_named(talk: Conversation, entity: str, said: str) -> Path | None:
    """For "I meant the writer"."""
    if len(said.split()) > 3 or "?" in said or "？" in said:
        return None
    text = f"它的{said}？" if not said.isascii() else f"its {said}?"
    reading = talk.reader.read(text, Context([entity]))
    query = reading.queries[0] if reading.queries else None
    if query is None or query.entity != entity or query.target or not query.path:
        return None
    return query.path if follow(talk.schema, entity, query.path) else None


def _paths_to(schema: Schema, entity: str, answers: Sequence[str]) -> list[Path]:
    """The paths of one or two steps that lead from the entity to every answer."""
    out = {step: set(schema.ends(entity, step, MAX_ANSWERS)) for step in schema.steps_of(entity)}
    paths: list[Path] = [(step,) for step, ends in out.items() if ends.issuperset(answers)]
    for back in schema.steps_of(answers[0]):
        behind = [schema.ends(answer, back, 10 * MAX_ANSWERS) for answer in answers]
        paths += [(s, back.reversed()) for s, ends in out.items() if not any(map(ends.isdisjoint, behind))]
    return paths


def _ranked(schema: Schema, reading: Reading, paths: Sequence[Path]) -> list[Path]:
    """By how well the question's words fit them. A longer path that no word points to yields to a shorter."""
    if reading.frame is None:
        return []
    scores = {fit.path: fit.score for fit in Grounder(schema, reading.frame).fits()}
    if any(len(path) == 1 for path in paths):
        paths = [path for path in paths if len(path) == 1 or path in scores]
    entity = reading.frame.topic.name
    ranked = sorted(
        paths, key=lambda path: (-round(scores.get(path, -9), 1), len(follow(schema, entity, path)))
    )
    return ranked[:MAX_SUGGESTIONS]


def _could_mean(reading: Reading, path: Path) -> bool:
    """ "Who produced it?" does not mean `directed by`, even where the producer directed."""
    named = relation_named(path[0].relation).words
    words = reading.frame.words if reading.frame else ()
    return len(path) == 1 and all(match(word, named)[0] for word in words if word.senses and word.cost >= 0.5)
