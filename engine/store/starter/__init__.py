"""The starter graph: films, their people and some geography, in English and Chinese."""

from itertools import chain
from pathlib import Path

from engine.store.formats import read_graph
from engine.store.formats.reading import Reading
from engine.store.store import Store
from engine.text.language import Language

SOURCE = "starter graph (model-written)"


def starter_file(language: Language) -> Path:
    return Path(__file__).with_name(f"{language}.tsv")


def load_starter(store: Store) -> None:
    """Fills a store that has never held a trusted fact. What the operator forgot stays forgotten."""
    if store.is_new:
        english, chinese = read_graph(Reading(starter_file("en"))), read_graph(Reading(starter_file("zh")))
        store.add(chain(english, chinese), SOURCE)
