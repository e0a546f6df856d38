"""Patterns with slots, matched against a sentence and learned from one. It knows nothing of the skills."""

from engine.matching.matcher import Match, Matcher
from engine.matching.pattern import Slot, expand, pattern_from
from engine.matching.ranker import Ranker, Similarity
from engine.matching.trie import Trie

__all__ = ["Match", "Matcher", "Ranker", "Similarity", "Slot", "Trie", "expand", "pattern_from"]
