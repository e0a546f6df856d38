"""What taught examples tell about commands with free text: which action is meant, and where the text is."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain, islice, zip_longest

from engine.commands.app import App
from engine.commands.learning.alignment import find_phrases
from engine.matching.classifier import Classifier
from engine.matching.edges import EdgeTagger, Example, Spans
from engine.store import Wording

ENOUGH = 3  # examples of an action, before they are trusted over its seeds' cues
KEPT = 300  # of each action, the latest
BORROWED = 90  # from the other actions
CONFIDENT = 0.5  # the probability of a whole tagging


class Examples:
    """The models are small enough to fit anew, on first use, whenever their examples have changed."""

    def __init__(self, app: App, taught: Callable[[], list[Wording]]) -> None:
        self._app, self._taught = app, taught
        self._seen: list[Wording] = []
        self._examples: dict[str, list[Example]] = {}
        self._taggers: dict[str, EdgeTagger] = {}
        self._classifier: Classifier | None = None

    def can_tag(self, action: str) -> bool:
        self._refresh()
        return len(self._examples.get(action, ())) >= ENOUGH

    def action(self, sentence: str) -> str:
        self._refresh()
        if self._classifier is None:
            texts = {name: list(self._examples.get(name, ())) for name in self._app.actions}
            for name, action in self._app.actions.items():
                seeds = (
                    " ".join(part for part in seed if isinstance(part, str)) for seed in action.seeds[:20]
                )
                texts[name] += [Example(seed, {}) for seed in seeds]
            self._classifier = Classifier(texts)
        return self._classifier.label(sentence)

    def edges(self, action: str, sentence: str) -> tuple[Spans, bool]:
        if action not in self._taggers:
            others = [found[::-1] for name, found in self._examples.items() if name != action]
            evenly = filter(None, chain.from_iterable(zip_longest(*others)))
            slots = [name for name, kind in self._app.actions[action].arguments.items() if kind == "text"]
            self._taggers[action] = EdgeTagger(slots, self._examples[action], list(islice(evenly, BORROWED)))
        spans, probability = self._taggers[action].tag(sentence)
        return spans, probability >= CONFIDENT

    def _refresh(self) -> None:
        if self._taught() == self._seen:
            return
        self._seen, self._classifier, self._taggers = list(self._taught()), None, {}
        examples = defaultdict(list)
        for wording in self._seen:
            action, phrases = self._app.actions.get(wording.meaning["action"]), wording.meaning["phrases"]
            if action and phrases.keys() <= action.arguments.keys():
                examples[action.name].append(Example(wording.text, find_phrases(wording.text, phrases)))
        self._examples = {name: found[-KEPT:] for name, found in examples.items()}
