"""Simulated users for the chat. Their lines are model-written."""

import random

KINDS = ("cooperative", "curt", "digressing")
_LINES = {
    "en": {
        "cooperative": (
            "Tell me more.",
            "Interesting!",
            "Never heard of it.",
            "I've seen it.",
            "Oh, I love it!",
            "Really?",
            "Who is that?",
        ),
        "curt": ("ok", "hm", "no", "yes", "Not interested.", "whatever", "k"),
        "digressing": (
            "Let's talk about {topic}.",
            "What about {topic}?",
            "That reminds me of {topic}.",
            "Who directed it?",
            "Where was he born?",
            "What's the weather like today?",
            "My cat is asleep on the keyboard.",
        ),
    },
    "zh": {
        "cooperative": (
            "还有呢？",
            "有意思！",
            "没听说过。",
            "我看过了。",
            "我很喜欢！",
            "真的吗？",
            "是谁啊？",
        ),
        "curt": ("嗯", "哦", "不", "好", "不感兴趣。", "随便", "行"),
        "digressing": (
            "我们聊聊{topic}吧。",
            "那{topic}呢？",
            "这让我想起了{topic}。",
            "导演是谁？",
            "他是哪里出生的？",
            "今天天气怎么样？",
            "我家的猫睡着了。",
        ),
    },
}


def user_line(kind: str, language: str, topics: list[str], rng: random.Random) -> str:
    return rng.choice(_LINES[language][kind]).format(topic=rng.choice(topics))
