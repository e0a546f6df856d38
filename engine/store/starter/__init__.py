"""The starter graph: films, their people and some geography, in English and Chinese."""

from pathlib import Path

from engine.store.store import Store
from engine.text.language import Language

SOURCE = "starter graph (model-written)"


def starter_file(language: Language) -> Path:
    return Path(__file__).with_name(f"{language}.tsv")


def load_starter(store: Store) -> None:
    """Fills a store that has never held a trusted fact. What the operator forgot stays forgotten."""
    if store.is_new:
        store.load(starter_file("en"), source=SOURCE)
        store.load(starter_file("zh"), source=SOURCE)
