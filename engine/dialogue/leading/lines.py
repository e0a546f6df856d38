"""What the chat says around its facts. Where there are several wordings they take turns."""

from collections import Counter

from engine.text.language import Phrase

_LINES = {
    "welcome": [Phrase("Welcome back, {name}!", "{name}，欢迎回来！")],
    "welcome_guest": [Phrase("Welcome back!", "欢迎回来！")],
    "greeting": [Phrase("Hello!", "你好！"), Phrase("Hello again!", "你好呀！")],
    "who": [
        Phrase(
            "I'm Hearsay, a chatbot. I lead from topic to topic, answer questions and learn facts.",
            "我是聊天机器人Hearsay，会带你从一个话题聊到另一个，也能回答问题、学习新知识。",
        )
    ],
    "heard": [Phrase("I see.", "这样啊。"), Phrase("Right.", "明白了。")],
    "sad": [Phrase("I'm sorry to hear that.", "听到这个我很难过。")],
    "met": [Phrase("Nice to meet you, {name}.", "很高兴认识你，{name}。")],
    "bye": [
        Phrase("Goodbye, and thanks for the chat!", "再见，和你聊天很开心！"),
        Phrase("See you!", "下次再聊！"),
    ],
    "bored": [
        Phrase("All right, let's move on.", "好，那我们换一个。"),
        Phrase("Fair enough, something else then.", "没问题，聊点别的。"),
        Phrase("Then I won't dwell on it.", "那就不多说了。"),
    ],
    "unfamiliar": [
        Phrase("No problem, let me tell you.", "没关系，我给你介绍一下。"),
        Phrase("Then this may be new to you.", "那正好了解一下。"),
        Phrase("That's fine.", "没事儿。"),
    ],
    "familiar": [
        Phrase("Then you know it already!", "原来你已经知道了！"),
        Phrase("You're ahead of me.", "你懂的真不少。"),
        Phrase("So that's no news to you.", "那就不用我多介绍了。"),
    ],
    "liked": [
        Phrase("Glad you like {topic}!", "你喜欢{topic}，太好了！"),
        Phrase("Good to hear!", "真不错！"),
    ],
    "doubt": [
        Phrase("That's what my facts say.", "我查到的就是这样。"),
        Phrase("As far as I know, yes.", "据我所知是的。"),
    ],
    "wrong": [
        Phrase(
            "My facts may be wrong; you can dispute them in the Q&A.",
            "我的资料也可能有错，可以在问答里纠正我。",
        )
    ],
    "new_name": [
        Phrase(
            "I haven't heard of {topic}. What can you tell me about it?",
            "我还没听说过{topic}，能给我讲讲吗？",
        )
    ],
    "unanswered": [
        Phrase("I don't know that, I'm afraid.", "这个我还不知道。"),
        Phrase("Sorry, I have no fact on that.", "抱歉，这我答不上来。"),
    ],
    "unknown_topic": [Phrase("I know nothing about {topic} yet.", "我还不了解{topic}。")],
    "exhausted": [Phrase("That's all I know about {topic}.", "关于{topic}，我就知道这些。")],
    "switch": [Phrase("Sure.", "好啊。"), Phrase("Gladly.", "没问题。")],
    "back": [
        Phrase("Back to {topic}.", "说回{topic}。"),
        Phrase("Now, we were on {topic}.", "刚才说到{topic}。"),
    ],
    "taught": [Phrase("This I have from you:", "这是你告诉我的：")],
    "visiting": [Phrase("Are you visiting {place}? I heard that {fact}.", "你会去{place}吗？我听说{fact}。")],
    "hearsay": [Phrase("I heard that {fact}.", "我听说{fact}。")],
    "closing": [Phrase("And that's how {start} leads to {end}.", "就这样，我们从{start}聊到了{end}。")],
    "offer": [
        Phrase("Shall we go on from {start} to {end}?", "要不要接着从{start}聊到{end}？"),
        Phrase("Would you like to hear how {start} leads to {end}?", "想听听{start}和{end}有什么关系吗？"),
    ],
    "no_route": [
        Phrase("I know of nothing that links {start} to {end}.", "我不知道{start}和{end}之间有什么联系。")
    ],
    "no_facts": [
        Phrase(
            "I have no facts to talk about yet. Load or teach me some.",
            "我还没有可聊的内容，请先导入或教我一些事实。",
        )
    ],
    "idle": [
        Phrase("Name any topic, or ask me a question.", "想聊什么，或者想问什么，尽管说。"),
        Phrase("I'm here whenever a topic comes to mind.", "想到什么话题，随时告诉我。"),
        Phrase("Is there anything you'd like to ask?", "还有什么想问的吗？"),
    ],
}


class Lines:
    def __init__(self, language: str):
        self._language = language
        self._uses: Counter[str] = Counter()

    def __call__(self, line: str, /, **values: object) -> str:
        wordings = _LINES[line]
        self._uses[line] += 1
        text = wordings[(self._uses[line] - 1) % len(wordings)](self._language, **values)
        return text[:-1] if text.endswith("..") else text  # after "Washington, D.C."

    def joined(self, parts: list[str]) -> str:
        return ("" if self._language == "zh" else " ").join(filter(None, parts))
