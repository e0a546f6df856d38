"""The Ask tab's one-click examples: one of each kind, written for the starter graph."""

from engine.text.language import Phrase

# A caption, the sentence that the click says, and the answers to the questions that the bot then asks.
EXAMPLES = {
    Phrase("Look up", "查询"): [Phrase("Who directed Inception?", "盗梦空间的导演是谁？")],
    Phrase("Two hops", "两步"): [
        Phrase("Where was the director of Inception born?", "盗梦空间的导演的出生地是哪里？")
    ],
    Phrase("Infer", "推理"): [Phrase("What is Michael Caine a citizen of?", "汤姆·哈迪的国籍是什么？")],
    Phrase("New name", "新名字"): [
        Phrase("What is Obama a citizen of?", "奥巴马的国籍是什么？"),
        Phrase("Obama was born in Honolulu", "奥巴马的出生地是檀香山"),
        Phrase("Honolulu is located in the USA", "檀香山的所在国家是美国"),
    ],
    Phrase("New wording", "新说法"): [
        Phrase("Who helmed Titanic?", "泰坦尼克号的掌舵人是谁？"),
        Phrase("Christopher Nolan helmed Inception", "盗梦空间的掌舵人是克里斯托弗·诺兰"),
    ],
    Phrase("Teach", "教它"): [Phrase("Stockholm is the capital of Sweden", "瑞典的首都是斯德哥尔摩")],
    Phrase("Private", "私人"): [
        Phrase("I stayed in Hilton", "我住过希尔顿"),
        Phrase("150 Pine Street", "松树街150号"),
    ],
}
