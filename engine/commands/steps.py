"""How a sentence was grounded, step by step, for people to read."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.commands.app import App
from engine.commands.parsing.readings import Reading
from engine.commands.part import Part
from engine.commands.states import label
from engine.commands.world import Call
from engine.text.language import Phrase

TAG = Phrase("Rephrase and tag", "改写与标注")
REDUCE = Phrase("Reduce", "归约")
CONSTRAIN = Phrase("Keep as written", "保持原样")
MATCH = Phrase("Match", "匹配")
DOUBT = Phrase("Not understood", "未理解")
RUN = Phrase("Run", "执行")


class Step(NamedTuple):
    stage: str
    text: str


class Ran(NamedTuple):
    action: str
    arguments: dict[str, object]


Trace = list[tuple[Part, Reading] | Ran]


def steps_of(trace: Trace, language: str) -> Iterator[Step]:
    for item in trace:
        if isinstance(item, Ran):
            arguments = ", ".join(f"{name} = {value}" for name, value in item.arguments.items())
            yield Step(RUN(language), f"{item.action}({arguments})")
        else:
            yield from _grounding(*item, language)


def _grounding(part: Part, reading: Reading, language: str) -> Iterator[Step]:
    tagged, app = part.tagged, part.grammar.app
    yield Step(TAG(language), " ".join(_tagged(part, reading, index) for index in range(len(tagged.shapes))))
    for argument in reading.nodes.values():
        for node in argument.inside():
            if not isinstance(node.how, str):
                yield Step(
                    REDUCE(language), f"{tagged.text(node.start, node.end)} → {node.how.name} → {node.type}"
                )
    for name in app.constraints(reading.action):
        if (kept := reading.nodes.get(name)) and kept.how == "value":
            yield Step(CONSTRAIN(language), f"{tagged.text(kept.start, kept.end)} ({name})")
    phrases = ", ".join(
        f"{name} = {tagged.text(node.start, node.end)}" for name, node in reading.nodes.items()
    )
    yield Step(MATCH(language), f"{reading.action.name}({phrases})")
    if reading.unexplained:
        yield Step(DOUBT(language), " ".join(tagged.text(index, index + 1) for index in reading.unexplained))


def plain_arguments(app: App, call: Call) -> dict[str, object]:
    """Objects by their names, and coordinates as the lists that states keep."""
    plain = {}
    for name, kind in call.action.arguments.items():
        if (value := call.arguments.get(name)) is None:
            continue
        if kind in app.object_types:
            value = map(label, value)
        plain[name] = list(value) if kind in app.object_types or kind == "coordinates" else value
    return plain


def _tagged(part: Part, reading: Reading, index: int) -> str:
    lexeme = part.tagged.lexemes[index]
    shape, values, spelling = lexeme.shape, lexeme.values, lexeme.spelling
    typed = part.tagged.text(index, index + 1)
    if values and (shape.role not in ("indefinite", "function")):
        kind, value = next(iter(values.items()))
        return f"[{value}: {kind}]"
    own = part.grammar.profiles[reading.action.name].words
    vocabulary = part.grammar.vocabulary
    sense = next((sense for sense in vocabulary.senses.get(shape.word, ()) if sense in own), shape.word)
    if sense != shape.word and shape.role == "content":
        return f"{typed}→{vocabulary.written.get(sense, sense)}"
    mended = (
        typed.isalpha() and typed.isascii() and " " not in shape.word and spelling not in typed.casefold()
    )
    return f"{typed}→{spelling}" if mended and shape.word else typed
