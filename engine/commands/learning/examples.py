"""What taught examples tell about commands with free text: which action is meant, and where the text is."""

from collections import defaultdict
from collections.abc import Callable

from engine.commands.app import App
from engine.commands.learning.alignment import find_phrases
from engine.matching.classifier import Classifier
from engine.matching.edges import EdgeTagger, Example, Spans
from engine.store import Wording

ENOUGH = 3  # examples of an action, before they are trusted over its seeds' cues
KEPT = 300  # of each action, the latest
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
            self._taggers[action] = EdgeTagger(self._examples[action])
        spans, probability = self._taggers[action].tag(sentence)
        return spans, probability >= CONFIDENT

    def _refresh(self) -> None:
        if self._taught() == self._seen:
            return
        self._seen, self._classifier = list(self._taught()), None
        examples = defaultdict(list)
        for wording in self._seen:
            action, phrases = self._app.actions.get(wording.meaning["action"]), wording.meaning["phrases"]
            if action and phrases.keys() <= action.arguments.keys():
                examples[action.name].append(Example(wording.text, find_phrases(wording.text, phrases)))
        latest = {name: found[-KEPT:] for name, found in examples.items()}
        self._taggers = {
            n: tagger for n, tagger in self._taggers.items() if latest.get(n) == self._examples[n]
        }
        self._examples = latest
