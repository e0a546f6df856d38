"""Everything that the command bot says."""

from engine.text.language import Phrase

DONE = Phrase("Done: {commands}.", "已完成：{commands}。")
THEN = Phrase(", then ", "，然后")
LEARNED = Phrase(" I learned that “{text}” means “{meaning}”.", "我学会了：“{text}”的意思是“{meaning}”。")
SEED_STANDS = Phrase(
    " That wording is one of the app's own, so it keeps its meaning.",
    "这是应用自带的说法，它的意思不会改变。",
)
UNCHANGED = Phrase("{reason} Nothing was changed.", "{reason}没有做任何改动。")
NOT_FOUND = Phrase("I find nothing that fits “{phrase}”.", "找不到“{phrase}”。")
TOO_LONG = Phrase("That is too much for one sentence.", "这句话太长了。")
VETOED = {
    "negation": Phrase(
        "That says what not to do, so I leave things as they are.", "这句话里有否定，所以我不做改动。"
    ),
    "question": Phrase(
        "That sounds like a question, and I only take commands.", "这像是一个问题，而我只执行命令。"
    ),
    "supposition": Phrase(
        "I act only on plain commands, with no if or maybe.", "我只执行明确的命令，不处理假设。"
    ),
    "timing": Phrase(
        "Please give the commands in order, joined by “then”.", "请按先后顺序说，用“然后”连接。"
    ),
    "report": Phrase(
        "That sounds like a report, so I leave things as they are.", "这像是在陈述，所以我不做改动。"
    ),
}
NO_COMMAND = Phrase("I hear no command in that. Try “{example}”.", "我没有听出命令。可以试试“{example}”。")
DROPPED = Phrase("All right, nothing was changed.", "好的，没有做任何改动。")

UNDONE = Phrase("Undone.", "已撤销。")
NOTHING_TO_UNDO = Phrase("There is nothing to undo.", "没有可撤销的操作。")
CANNOT_UNDO = Phrase(
    "That reached beyond the app's state, so I cannot undo it.", "该操作不在应用的状态之内，无法撤销。"
)
RESET = Phrase("Back at the start.", "已回到初始状态。")

DO_YOU_MEAN = Phrase("Do you mean: {command}?", "你的意思是：{command}？")
IGNORING = Phrase(" (I would ignore “{words}”.)", "（我会忽略“{words}”。）")
WHICH_ACTION = Phrase("Which of these did you mean by “{sentence}”?", "“{sentence}”是下面哪个意思？")
WHICH_OBJECT = Phrase(
    "“{phrase}” fits {count} of them. Which one?", "有 {count} 个符合“{phrase}”。你指的是哪一个？"
)
WHICH_VALUE = Phrase("To {command}, I need the {name}.", "要{command}，请告诉我{name}。")
ANY_VALUE = Phrase("Did you say the {name}? If so, what is it?", "你提到{name}了吗？如果有，是什么？")
NOT_A_VALUE = Phrase("I can't use “{answer}” here. ", "这里无法使用“{answer}”。")
WHICH_MEANING = Phrase("Is one of these right?", "下面哪一条是对的？")
MEANS = Phrase("“{text}” means {meaning}", "“{text}”的意思是{meaning}")
NONE_OF_THESE = Phrase("none of these", "都不是")
ALL_OF_THEM = Phrase("all of them", "全部")
SKIP = Phrase("skip", "跳过")

NO_EXPLANATION = Phrase("No single command makes that change.", "没有哪一条命令能做出这个改动。")

VERIFY = Phrase(
    "Another user taught me that “{text}” means “{meaning}”. Is that right?",
    "有位用户教我：“{text}”的意思是“{meaning}”。对吗？",
)
THANKS = Phrase("Thank you, noted.", "谢谢，记下了。")
FORGOTTEN = Phrase("I forgot “{text}”.", "已忘记“{text}”。")
NOT_YOURS = Phrase(
    "Others rely on “{text}” too, so only the operator can remove it.",
    "其他人也在使用“{text}”，只有管理员能删除。",
)
