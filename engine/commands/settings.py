"""The parts of CML that its paper's Table 5 varies. The defaults are the product."""

from dataclasses import dataclass

from engine.matching import Similarity


@dataclass(frozen=True)
class Settings:
    similarity: Similarity = "vsm"
    rephrase: bool = True  # synonyms and typos
    reduce: bool = True  # referring expressions, through utilities
    learn_wordings: bool = True  # SCL
    learn_words: bool = True  # APL
