"""Chats with simulated users: is the goal reached, in order and in time, without repeats or inventions?"""

import random
import re
from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import NamedTuple

from engine.dialogue import Chat, Responder
from engine.dialogue.corpus import read_dialogues
from engine.dialogue.leading.planner import PATIENCE
from engine.dialogue.leading.topics import background, other_end, tellable
from engine.dialogue.replying import words
from engine.dialogue.replying.export import find_export
from engine.dialogue.sample import Sample, Triple
from engine.errors import InputError
from engine.knowledge.inference import graph_of
from engine.store import Store
from engine.store.starter import starter_file
from eval.bootstrap import Measure, mean, ratio
from eval.datasets.sources import DUCONV
from eval.suite import Example, Request, Row
from eval.support import Support
from eval.users.listeners import KINDS, user_line

SETS = ("starter", "duconv")
BARE = "the bare model"
QUICK = {"starter": 10}
TAKES = ("model",)
SYSTEMS = dict.fromkeys(SETS, (BARE,))
_GOALS = 50  # in each language, each held with every kind of user


class World(NamedTuple):
    language: str
    store: Store
    goals: list[tuple[str, str]]


class Said(NamedTuple):
    text: str
    facts: tuple[Triple, ...]


Speaker = Callable[[list[str]], Said]  # from the conversation so far


def run(request: Request) -> Iterator[Row]:
    worlds = _starter(request) if request.set == "starter" else [_duconv(request)]
    folders = map(find_export, [request.model] if request.model else [world.language for world in worlds])
    responders = {each.language: each for each in map(Responder.load, map(request.use_model, folders))}
    if not (worlds := [world for world in worlds if world.language in responders]):
        raise InputError(f"the set {request.set} has no goals in the model's language")
    chats: list[Chat] = []

    def led(world: World, goal: tuple[str, str]) -> Speaker:
        chats.append(chat := Chat(world.store, None, goal, world.language, responders[world.language]))

        def speak(history: list[str]) -> Said:
            turn = chat.say(history[-1]) if history else chat.open()
            # The stops and the next goal are the graph's names too, whether or not a fact is cited for them.
            named = ("", " ".join(stop.name for stop in chat.path), " ".join(chat.guide.offer or ()))
            return Said(turn.text, (named, *(fact.key for fact in turn.facts)))

        return speak

    def bare(world: World, goal: tuple[str, str]) -> Speaker:
        graph = graph_of(world.store)
        path = (("START", *goal), *(graph.route(*goal) or ()))
        facts = tuple(
            fact for topic in goal for fact in (*background(graph, topic), *tellable(graph, topic)[:8])
        )
        return lambda history: Said(responders[world.language].reply(path, facts, history).text, path + facts)

    examples = _chats(request, led, worlds)
    plain = ratio((chat.guide.plain_moves for chat in chats), (chat.guide.moves for chat in chats))
    yield _row("Hearsay", examples, plain=plain)
    if request.wants(BARE):
        yield _row(BARE, _chats(request, bare, worlds))


def _chats(
    request: Request, start: Callable[[World, tuple[str, str]], Speaker], worlds: list[World]
) -> list[Example]:
    rng = random.Random(request.seed)
    examples: list[Example] = []
    for world in worlds:
        support, topics = Support(fact.key for fact in world.store.facts()), list(chain(*world.goals))
        for goal, kind in request.track(list(product(world.goals, KINDS)), "chatting"):
            speak, invented = start(world, goal), []
            history: list[str] = []
            known: tuple[Triple, ...] = ()
            for _ in range(PATIENCE):
                said = speak(history)
                known += said.facts
                invented.append(
                    support.missing(said.text, Sample((("START", *goal),), known, tuple(history)))
                )
                history += [said.text, user_line(kind, world.language, topics, rng)]
            examples.append(
                _judged(goal, history) | {"user": kind, "unsupported": [found for found in invented if found]}
            )
    return examples


def _row(system: str, examples: list[Example], **more: Measure) -> Row:
    measures = {
        "completion": mean(example["completed"] for example in examples),
        "repetition": mean(example["repeated"] for example in examples),
        "unsupported": mean(len(example["unsupported"]) / PATIENCE for example in examples),
    }
    goals = [example["goal"] for example in examples]
    scored = [e | {"score": e["completed"] - e["repeated"] - len(e["unsupported"])} for e in examples]
    return Row.of(system, {name: measure.by(goals) for name, measure in (measures | more).items()}, scored)


def _judged(goal: tuple[str, str], history: list[str]) -> Example:
    """By the text alone: the bot names A, and first names B in a later turn."""
    replies = history[::2]
    starts, ends = (
        [turn for turn, text in enumerate(replies) if _names(text, *topics)] for topics in (goal, goal[::-1])
    )
    completed = bool(starts and ends) and starts[0] < ends[0]
    return {
        "goal": goal,
        "conversation": history,
        "completed": completed,
        "repeated": len(set(replies)) < len(replies),
    }


def _names(text: str, topic: str, other: str) -> bool:
    """As whole words, and not just as a part of the other topic's name."""
    text, topic, other = (words.unspaced(part).casefold() for part in (text, topic, other))
    pattern = rf"(?<![a-z]){re.escape(topic)}(?![a-z])"
    return bool(re.search(pattern, text.replace(other, " ") if topic in other else text))


def _starter(request: Request) -> list[World]:
    """Half of the goals are adjacent topics, and half two hops apart."""
    worlds, rng = [], random.Random(f"{request.split} {request.seed}")
    for language in ("en", "zh"):
        store = Store()
        store.load(request.use(starter_file(language)))
        graph, heads = graph_of(store), sorted({fact.head for fact in store.facts()})
        goals: list[tuple[str, str]] = []
        while len(goals) < (request.limit or _GOALS):
            start = end = rng.choice(heads)
            for _ in range(1 + len(goals) % 2):
                end = other_end(rng.choice(graph.facts_of(end)), end)
            if end != start and end in heads:
                goals.append((start, end))
        worlds.append(World(language, store, goals))
    return worlds


def _duconv(request: Request) -> World:
    """One graph of all the file's facts, as ordinary text, with the file's own goals."""
    name = DUCONV[request.split]
    samples = [turns[0] for turns in read_dialogues(request.file(name))]
    store = Store()
    facts = {
        fact
        for sample in samples
        for fact in (*sample.goal[1:], *sample.knowledge)
        if all(map(str.strip, fact))
    }
    store.add([[words.unspaced(words.spoken(part, "zh")) for part in fact] for fact in sorted(facts)])
    goals = sorted(
        {(words.unspaced(sample.topics[0]), words.unspaced(sample.topics[1])) for sample in samples}
    )
    random.Random(request.seed).shuffle(goals)
    return World("zh", store, [goal for goal in goals if goal[0] != goal[1]][: request.limit or 4 * _GOALS])
