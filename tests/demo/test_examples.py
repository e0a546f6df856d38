"""What the page offers to click must work on a new store."""

import pytest

from demo.ask import AskTab
from demo.visitor import Visitor
from engine import Store
from engine.store.starter import load_starter

# For each example in turn: the kind of the bot's last turn, and a word that it must hold.
OUTCOMES = {
    "en": [
        ("answer", "Christopher Nolan"),
        ("answer", "London"),
        ("answer", "inferred"),
        ("answer", "USA"),
        ("answer", "James Cameron"),
        ("learned", "Sweden"),
        ("learned", "150 Pine Street"),
    ],
    "zh": [
        ("answer", "诺兰"),
        ("answer", "伦敦"),
        ("answer", "推断"),
        ("answer", "美国"),
        ("answer", "卡梅隆"),
        ("learned", "瑞典"),
        ("learned", "松树街150号"),
    ],
}


@pytest.mark.parametrize("language", OUTCOMES)
def test_each_ask_example_can_be_clicked_through(language):
    with Store(":memory:") as store:
        load_starter(store)
        tab = AskTab(store, Visitor("0" * 32, "Ann", language))
        for (_, sentence), (kind, word) in zip(tab.examples, OUTCOMES[language], strict=True):
            tab.say(sentence)
            for _ in range(3):
                if tab.waiting:
                    tab.say(tab.options[0])
            assert tab.last.kind == kind, tab.messages
            assert word in tab.last.text
