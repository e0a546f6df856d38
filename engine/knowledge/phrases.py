"""All that the bot says in a question-and-answer dialogue, apart from the facts themselves."""

from engine.text.language import Phrase

YES_NO = ("yes", "no")
YES_NO_SKIP = ("yes", "no", "skip")
DO_NOT_KNOW = Phrase("I don't know", "不知道")
NONE_OF_THESE = Phrase("None of these", "都不是")

# Answers
YES = Phrase("Yes. {facts}", "是的。{facts}")
NO = Phrase("No. {facts}", "不是。{facts}")
COUNT = Phrase("I know of {count}. {facts}", "我知道{count}个。{facts}")
ALL_OF = Phrase("{names}. For example: {facts}", "{names}。例如：{facts}")
TAKEN_AS = Phrase("I take that to mean {name}. ", "我理解为{name}。")
OWN = {
    "pending": Phrase(
        " (You told me this; no one else has confirmed it yet.)", "（这是你告诉我的，还没有别人确认。）"
    ),
    "private": Phrase(" (Only you can see this.)", "（这条只有你能看到。）"),
}
ALSO_YOURS = Phrase(
    " You also told me this, which no one else has confirmed: {facts}",
    "你还告诉过我（尚无别人确认）：{facts}",
)
INFERRED = Phrase(
    "I think {fact}. That is inferred ({confidence:.0%} sure) from this: {path} Is that right?",
    "很可能{fact}。这不是已知的事实，而是我推断的，把握{confidence:.0%}。依据：{path}对吗？",
)
UNKNOWN = Phrase(
    "I don't know, and I can't work it out from what I have.", "我不知道，根据现有的知识也推断不出来。"
)
ONLY_KNOWN = Phrase(
    "I have no record of that. What I do know: {facts}", "我没有这样的记录。我知道的是：{facts}"
)
NOT_UNDERSTOOD = Phrase(
    "I didn't get a question or a fact from that. Ask me something, or tell me a fact in a plain sentence.",
    "我没听出问题或事实。你可以问我点什么，或者用一句简单的话告诉我一个事实。",
)
NO_SUBJECT = Phrase(
    "I can't tell who or what that is about. Could you name it?", "我不清楚你问的是谁或什么，能说出名字吗？"
)
WITHHELD = {
    "negated": Phrase(
        "I only keep what is so, not what isn't, so I stored nothing.", "我只记肯定的事实，所以这句没有记下。"
    ),
    "hedged": Phrase(
        "That doesn't sound certain, so I stored nothing.", "这听起来不太确定，所以我没有记下。"
    ),
    "complex": Phrase(
        "That is more than I can follow. Please ask about one thing at a time, without ranking or excluding.",
        "这句话太复杂了。请一次只问一件事，不要排序或排除。",
    ),
}
WHICH_NAME = Phrase("Which “{typed}” do you mean?", "你说的“{typed}”是哪一个？")
THIS_NAME = Phrase("By “{typed}”, do you mean {name}?", "你说的“{typed}”是{name}吗？")
NEVER_MIND = Phrase("All right.", "好的。")

# Asking
GOT_IT = Phrase("Got it. ", "明白了。")
NOT_YET = Phrase("I don't know that yet. ", "这个我还不知道。")
ASK_CLUE = Phrase(
    "I don't know what “{relation}” means. Can you give me an example?",
    "我不知道“{relation}”是什么意思。能给我举个例子吗？",
)
OR_PICK = Phrase(" Or did you mean one of these?", "或者你想问的是下面这些？")
ASK_ANOTHER_CLUE = Phrase(
    "I know little about “{relation}”. Can you give me another example?",
    "我对“{relation}”了解不多。能再给我举个例子吗？",
)
ASK_ENTITY = Phrase("Can you tell me a fact about “{name}”?", "能告诉我一个关于“{name}”的事实吗？")
ASK_MORE = Phrase("Can you tell me another fact about “{name}”?", "能再告诉我一个关于“{name}”的事实吗？")
ASK_LINK = Phrase(
    "Can you tell me how “{one}” and “{other}” are related?", "能告诉我“{one}”和“{other}”是什么关系吗？"
)
ASK_END = Phrase(
    "I might work it out with one more fact. {question}", "再知道一件事，我也许就能推断出来。{question}"
)
ASK_AGAIN = Phrase("Sorry, I didn't catch a fact in that. ", "抱歉，我没听出事实。")

# Learning
NOTED = Phrase("Noted: {facts}", "记下了：{facts}")
PENDING = Phrase(" I'll check it with others before I repeat it to them.", "等别人确认后，我才会告诉他们。")
PRIVATE = Phrase(" That stays private.", "这条只有你能看到。")
KNOWN = Phrase("Yes, I know: {facts}", "是的，我知道：{facts}")
REJECTED = Phrase(
    "Other users have denied that {fact}, so I won't use it.", "其他用户否认了“{fact}”，所以我不会采用。"
)
CLASH = Phrase(" But that clashes with what I know: {facts}", "不过这和我知道的有冲突：{facts}")
CONFIRM = Phrase("Is it right that {fact}?", "{fact}，对吗？")
NOT_STORED = Phrase("All right, I won't store that.", "好的，那我不记这条。")
FORGOTTEN = Phrase("All right, I have forgotten that.", "好的，我已经忘掉了。")
NOT_YOURS = Phrase("I can only forget what you told me yourself.", "我只能忘掉你自己告诉我的事。")
ASK_ANSWER = Phrase("Sorry about that. What is the right answer?", "抱歉。正确答案是什么？")
WHICH_PATH = Phrase("Is one of these what you were asking about?", "你想问的是下面哪一种？")
WORDING_LEARNED = Phrase("Now I know what that question means. ", "现在我明白这个问法了。")
DISPUTED = Phrase("I have noted that you disagree.", "我记下了你的异议。")

# Cross-verification
VERIFY_FACT = Phrase("Someone told me that {fact}. Is that right?", "有人告诉我：{fact}。对吗？")
VERIFY_WORDING = Phrase(
    "Someone told me that “{pattern}” asks for: {meaning}. Is that right?",
    "有人告诉我，“{pattern}”问的是：{meaning}。对吗？",
)
BY_THE_WAY = Phrase(" While we're on the subject: ", "顺便问一下，")
VOTED = {
    "pending": Phrase("Thanks. I'll ask a few more people.", "谢谢。我会再问问别人。"),
    "verified": Phrase("Thanks. That is now verified, for everyone.", "谢谢。这条已通过验证，大家都能用了。"),
    "rejected": Phrase("Thanks. That is now rejected.", "谢谢。这条已被否决。"),
}
THANKS = Phrase("Thanks.", "谢谢。")
