"""Questions and answers over any graph: understanding, inference, asking for clues, and learning facts."""

from engine.knowledge.clues import Request
from engine.knowledge.knowledge import Knowledge
from engine.knowledge.understanding.linker import Linker, Mention
from engine.knowledge.understanding.meanings import Reading
from engine.knowledge.understanding.relation import plain_words
from engine.knowledge.understanding.sentences import clause, sentence, sentences
from engine.knowledge.verification import meaning_of

__all__ = [
    "Knowledge",
    "Linker",
    "Mention",
    "Reading",
    "Request",
    "clause",
    "meaning_of",
    "plain_words",
    "sentence",
    "sentences",
]
