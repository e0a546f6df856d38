"""Questions and answers over any graph: understanding, inference, asking for clues, and learning facts."""

from engine.knowledge.understanding.linker import Linker, Mention
from engine.knowledge.understanding.relation import plain_words
from engine.knowledge.understanding.sentences import clause, sentence, sentences

__all__ = ["Linker", "Mention", "clause", "plain_words", "sentence", "sentences"]
