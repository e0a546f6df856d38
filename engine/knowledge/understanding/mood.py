"""Whether a sentence asks, asserts, denies or only supposes, told by the words outside its names."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.words import Word, words_of

Mood = Literal["wh", "yes/no", "negated", "hedged", "plain"]
_REQUESTS = (
    "tell",
    "name",
    "list",
    "describe",
    "give",
    "show",
    "介绍",
    "描述",
    "告诉我",
    "请问",
    "说说",
    "想知道",
)
_ASKS_YES_OR_NO = ("吗", "是不是", "是否", "有没有", "么")
_SENTENCE_END = re.compile(
    r"(?<=[。！？；;])\s*|(?<=[.!?])\s+|,? (?:and|but) (?=(?:I|my|who|what|when|where) )"
    r"|，(?=[^，？?]+的[^，？?]+是[^，？?吗呢谁哪什]+(?:[，。]|$))"
)
_ABBREVIATION = re.compile(r"(\b[A-Z]|\b(Mr|Mrs|Ms|Dr|St|Jr|Sr|Mt|Inc|Ltd|Co|No|vs))\.$")
_LEAD_IN = re.compile(
    r"((hey|hi|hello|well|oh|ok|okay|so|sure|yes|no|nope)[,!] *"
    r"|((sad|(un)?fortunate|lucki|interesting|obvious|clear|honest|current|recent)ly"
    r"|actually|also|and|by the way|btw|fyi|for example|for instance|e\.g\.|example"
    r"|(please )?(remember|note|learn)( that)?|i know( that)?|did you know( that)?)[,:]? +"
    r"|(比如说?|例如|其实|另外|请?记住|告诉你|对了|好的|不对，|嗯)[，：,:]?)+",
    re.IGNORECASE,
)
_ASKS_OPENLY = re.compile("多[少大高长久远重宽深厚快]|[做干说]什么|干啥|还是|是男是女|怎么")
_ASKS_A_FAVOUR = re.compile(
    r"(can|could|would|will|do) you |(你们?|您|大家|有人)(知道|了解|能)", re.IGNORECASE
)
_USED_TO = re.compile(r"(?<!\bis )(?<!\bare )(?<!\bbe )used to (?!treat|make|cure|prevent)")
_IS_IT_TRUE = re.compile(r"^is it (true|correct|right|the case) that ", re.IGNORECASE)


def sentences_of(text: str, names_in: Callable[[str], Sequence[Mention]]) -> list[str]:
    gaps = [gap for gap in _SENTENCE_END.finditer(text) if gap.end() < len(text)]
    names = [mention for mention in names_in(text) if mention.likeness >= Likeness.CASELESS] if gaps else []
    parts, start = [], 0
    for gap in gaps:
        at = gap.start()
        in_name = any(name.start < at < name.end + (not gap[0].strip()) for name in names)
        if not in_name and not _ABBREVIATION.search(text[max(0, at - 6) : at]):
            parts.append(text[start:at])
            start = gap.end()
    return [part for part in (*parts, text[start:]) if part.strip()]


def without_lead_in(text: str) -> str:
    found = _LEAD_IN.match(text)
    rest = text[found.end() :] if found and text[found.end() :].strip() else text
    return rest.rstrip("?") if found and "did you know" in found[0].lower() else rest


def mood_of(text: str, mentions: Sequence[Mention]) -> Mood:
    words = _outside_names(text, mentions)
    said = [
        word.text for i, word in enumerate(words) if not (word.capitalised and i and words[i - 1].text != ",")
    ]
    marked = text.rstrip("!！ \"”'")[-1:] in ("?", "？")
    opening = next((word for word in said if word not in (",", "please", "请", "so", "and", "but")), "")
    a_surname = said[:1] == [classes.ASKING_SURNAME] and not marked
    asking = [i for i, word in enumerate(said) if word in classes.ASKING and not (a_surname and i == 0)]
    relative = all(i and said[i].isascii() and said[i - 1] not in (*classes.FUNCTION, ",") for i in asking)
    trailing = bool(asking) and asking[-1] >= len(said) - 3
    if (asking and (marked or not relative or trailing)) or _ASKS_OPENLY.search("".join(said)):
        return "wh"
    if _ASKS_A_FAVOUR.match(text) and not {"if", "whether", "that", "是不是", "是否"} & set(said):
        return "wh"
    if opening in _REQUESTS and not {*_ASKS_YES_OR_NO, "if", "whether"} & set(said):
        return "wh"
    a_name = re.match("(Will|May) [A-Z]\\w+ (is|was|\\w+ed)\\b", text) and not marked
    if (
        marked
        or opening in _REQUESTS
        or (opening in classes.AUXILIARIES and not a_name)
        or set(_ASKS_YES_OR_NO) & set(said)
        or "呢" in said[-2:]
    ):
        return "yes/no"
    said = said[bool(a_name) :] + ["formerly"] * is_about_the_past(text)
    return "negated" if classes.NEGATIONS & {*said} else "hedged" if classes.HEDGES & {*said} else "plain"


def is_about_the_past(text: str) -> bool:
    return bool(_USED_TO.search(text))


def as_asked(text: str) -> str:
    """Takes off what only turns a statement into a question."""
    return re.sub(
        r"[,，] ?(right|correct|is(n't| not) it|对吗|对吧|是吗)[?？]?$", "?", _IS_IT_TRUE.sub("", text)
    )


def _outside_names(text: str, mentions: Sequence[Mention]) -> list[Word]:
    """Only a name written as one hides its words: "What Women Want" does, "what is it" does not."""
    for mention in sorted(mentions, key=lambda m: m.start - m.end):
        typed = text[mention.start : mention.end]
        words = words_of(typed)
        quoted = text[mention.start - 1 : mention.start] in tuple('《“"「')
        known = (
            mention.likeness >= Likeness.CASELESS and len(words) > 1 and sum(word.cost for word in words) >= 1
        )
        if quoted or known or (mention.likeness == Likeness.EXACT and len(words) > 1 and typed[0].isupper()):
            text = text[: mention.start] + "x" * len(typed) + text[mention.end :]
    return list(words_of(text))
