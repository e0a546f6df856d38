"""Why a clause is not even worth a question: it is a negation, a question, a remark or small talk."""

from engine.commands import phrases
from engine.commands.parsing import lexicon
from engine.commands.part import Part
from engine.commands.rendering import render
from engine.text.language import language_of


def objection(part: Part, is_reply: bool, alone: bool, language: str) -> str | None:
    reading, shapes, app = part.readings[0], part.tagged.shapes, part.grammar.app
    veto = reading.veto or (part.tagged.asks and not reading.anchored and "question")
    if veto and not is_reply:
        return phrases.VETOED[veto](language)
    content = [shape for shape in shapes if shape.role == "content"]
    related = any(shape.types or shape.word in part.grammar.vocabulary.words for shape in content)
    small_talk = any(shapes[index].word in lexicon.SMALL_TALK for index in reading.unexplained)
    # A few strange words may be a command that the user wants to teach.
    idle = not reading.anchored and (small_talk or (not related and not 1 <= len(content) <= 3))
    if not (is_reply or (alone and idle)):
        return None
    examples = [text for text in app.examples if language_of(text) == language]
    example = examples[0] if examples else render(next(iter(app.actions.values())), {}, language)
    return phrases.NO_COMMAND(language, example=example)
