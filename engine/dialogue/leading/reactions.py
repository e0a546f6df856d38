"""How a user takes what the bot said. Questions and statements of fact are for `engine.knowledge` to read."""

import re
from functools import cache
from typing import Literal

from engine.matching import Matcher

Reaction = Literal[
    "name",
    "wrong",
    "who",
    "sad",
    "bye",
    "bored",
    "unfamiliar",
    "familiar",
    "liked",
    "travel",
    "switch",
    "doubt",
    "greeting",
    "more",
]

_LONGEST = 300  # characters that are looked at
# The first that fits wins, so "I don't like it" is never read as "like it".
_PATTERNS: dict[Reaction, tuple[str, ...]] = {
    "name": ("(my name is|call me|i am called|我叫|我的名字是|叫我) {topic}",),
    "who": (
        "(who|what) are you",
        "(what can you do|are you (a|an) {topic}|are you (human|real)|what is your name|help)",
        "(你是谁|你是(机器人|真人|人)|你(能|会)(做|干)什么|你叫什么[名字])",
    ),
    "bye": (
        "(bye|bye bye|goodbye|good night|see you [later|soon]|i (have|got|need) to go) [now]",
        "(quit|exit|再见|拜拜|晚安|我[先]走|不聊)",
    ),
    "switch": (
        "* (talk|chat|hear) about {topic}",
        "(have you (seen|heard of|read|watched)|do you know|你(看过|知道|听说过|认识)) {topic}",
        "* (switch|move on|change the (subject|topic)) to {topic}",
        "* (tell me [more|something]|what|how) about {topic}",
        "(* reminds me of|那) {topic}",
        "* (想起了|聊聊|说说|讲讲|谈谈|聊一下|介绍一下|想聊|换成) {topic}",
    ),
    "bored": (
        "* (not|never) [really|very|that|so|much] (interested|into|a fan|my thing|like|liked|care|enjoy) *",
        "* (boring|bored|dull|hate|hated|dislike|who cares|no interest|uninterested|something else|meh) *",
        "* (move on|not my cup of tea|change the (subject|topic)|(another|different|next) (topic|subject)) *",
        "* (不[太|怎么|是很](感兴趣|喜欢|想听|想聊|想看|想知道|爱看)|没[有|什么|啥](兴趣|意思)) *",
        "* (无聊|讨厌|换[一]个|别的) *",
    ),
    "unfamiliar": (
        "* (not|never) [even|really|actually] (heard|seen|watched|read|tried|been|familiar) *",
        "[i] (do not know|have no idea|no idea) (it|him|her|them|that [one]|(who|what) (that|he|she|it) is)",
        "(who|what) [is (that|he|she|it|this)|are they|are those]",
        "* (没[有](听[说]过|听说|看过|见过|去过)|不认识|不[太]了解|不[太]熟|没[有][吃|喝|用|读|玩]过) *",
        "[那|这|他|她|它][是](谁|什么|啥)",
    ),
    "sad": (
        "* (my * (died|passed away)|i (am|feel) [so|very|really] (sad|ill|sick|lonely|depressed)) *",
        "* (我 * (难过|伤心|生病|去世)) *",
    ),
    "liked": (
        "* (i|we) [really|just|also|do|absolutely] (love|loved|like|liked|enjoy|enjoyed|adore|prefer) *",
        "* (my (favourite|favorite)|am a [big|huge] fan) *",
        "((love|loved) (it|him|her|that|them)|(he|she|it) is (great|amazing|awesome|brilliant))",
        "* (我[也][很|最|超|挺|好|特别|非常](喜欢|爱)|我的最爱|很喜欢|超喜欢) *",
    ),
    "familiar": (
        "* i [have] [already|just] (seen|saw|watched|read|tried|know|heard of) (it|that|him|her|them) *",
        "[i] [already] (know|knew) [already]",
        "(of course|(saw|seen|watched) it *|i have (been there|{topic} it)|当然[知道|看过]|(看过|去过) *)",
        "[already] (seen|saw|watched|been there) [it|that] [already]",
        "[这个|这部] [我] [已经|早就|都|也] (看过|听[说]过|去过|认识|知道) [它|他|她]",
    ),
    "travel": (
        "* (trip|tour|travel|travelling|traveling|holiday|vacation|going|flying|heading) (to|in|around) *",
        "* (will|to|am|are) (visit|visiting|tour|touring) *",
        "* (打算|准备|计划|要|想) * (去|到) *",
    ),
    "doubt": ("(really|seriously|are you sure|is that (so|true|right)|no way|真的[假的]|是吗|你确定)",),
    "greeting": ("(hi|hello|hey) [there]", "how are you [doing|today]", "(你好|您好|嗨|哈喽)"),
    "more": (
        "(tell me more|go on|what else|anything else|then what|and|what next|more)",
        "(cool|great|nice|fine|all right|alright|sounds (good|great)|why not|let us (go|do it))",
        "(行|好的|还有|然后|接着|后来|继续|接着说|说说看|讲讲)",
    ),
}
_NEGATION = re.compile(r"\b(not|never|no)\b|n['’]t\b|不|没", re.IGNORECASE)
_PADDING = re.compile(
    r"^((oh|ok|okay|well|so|and|yes|yeah|no|thanks|thank you|hi|hello|hey)\W+"
    r"|(嗯+|哦|好的|好|谢谢|你好)[，。！,\s]+)+(?=\w)"
    r"|(\W+(please|instead|now|then)|[了啦啊呀吧呢诶]|怎么样|好吗|(?<!是)吗)*\W*$",
    re.IGNORECASE,
)


@cache
def _matcher() -> Matcher[Reaction]:
    return Matcher.of(_PATTERNS)


def reactions_to(sentence: str) -> dict[Reaction, str]:
    """All that fit, the likeliest first, each with the words that stand for its topic if it has one."""
    found = {
        match.meaning: match.slots.get("topic", "")
        for match in reversed(_matcher().match(_PADDING.sub("", sentence[:_LONGEST])))
    }
    if _NEGATION.search(sentence):
        found.pop("travel", None)
    return {reaction: found[reaction] for reaction in _PATTERNS if reaction in found}
