"""Names that the graph does not have, found by how they are written and by what stands around them."""

import re
from collections.abc import Iterator
from itertools import groupby

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_past, singular, verb_of
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.words import Word, words_of
from engine.matching.vectors import word_vectors
from engine.text.language import HAN, language_of

MAX_WORDS = 12
_QUOTED = re.compile(r"《([^《》]+)》|“([^“”]+)”|\"([^\"]+)\"|「([^「」]+)」")
_WORD = re.compile(rf"(?<![A-Za-z]['’])[^\W_{HAN}](?:[^\W_{HAN}]|[-.,:&/+'’](?!s\b)(?=\w)|[+#])*")
_ADDRESS = re.compile(r"(https?://|www\.|[\w.+-]+@)\S+")
_CONNECTORS = ("of", "the", "de", "da", "del", "van", "von", "la", "le", "bin", "upon", "for")
_PARTICLES = frozenset(
    ("的", "是", "在", "有", "了", "吗", "呢", "啊", "呀", "吧", "由", "被", "叫", "过", ",")
)
_NEVER = (
    classes.ASKING | classes.PRONOUNS | classes.FIRST_PERSON | classes.TIMES | {"you", "你", "您", "这", "那"}
)

_THINGS = "|".join(sorted(classes.THINGS | {"one"}, key=lambda thing: (-len(thing), thing)))
REFERENCE = re.compile(
    rf"\b(?:(?:this|that) (?:{_THINGS})|he|she|it|him|her|his|its|they|them|their|there)\b"
    rf"|\bthe (?:film|movie|place)\W*$"
    rf"|[这那][个部本首位座家款种](?:{_THINGS})?|(?<![其吉])[他她它]们?|[这那][里儿]",
    re.IGNORECASE,
)


def is_reference(text: str) -> bool:
    return bool(REFERENCE.fullmatch(text))


def new_names(text: str) -> list[Mention]:
    spans = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
    spans += [*_proper(text), *_unlisted(text), *_chinese(text)]
    return [Mention(text[start:end], start, end, Likeness.NEW) for start, end in dict.fromkeys(spans)]


def is_proper(text: str) -> bool:
    """Whether it is written as a name or a number: "Bank of England", "150 Pine Street", "iPhone 15"."""
    words = _WORD.findall(text)
    inner = all(_is_capitalised(word) or word in (*_CONNECTORS, "and", "a") for word in words)
    return bool(words) and inner and _is_capitalised(words[0]) and _is_capitalised(words[-1])


def could_be_name(text: str) -> bool:
    if _ADDRESS.fullmatch(text):
        return True
    words = words_of(text)
    if not words or len(words) > MAX_WORDS * (1 + words[0].chinese):
        return False
    texts = [word.text for word in words]
    if language_of(text) == "zh":
        loose = any(
            _ends_a_chinese_name(word) or word.text in classes.OPINIONS
            for word in words
            if len(word.text) > 1
        )
        return (
            not loose
            and texts[0] not in (*_NEVER, "很", "最")
            and not _PARTICLES & {*texts}
            and any(w.cost for w in words)
        )
    if is_proper(text):
        return not (texts[0] in _NEVER and text != "US") and (
            any(word.cost for word in words) or text.isupper()
        )
    plain = not any(
        text in _NEVER | classes.OPINIONS or text in classes.FUNCTION - {"of", "up"} for text in texts
    )
    plain = plain and not ("of" in texts and words[-1].capitalised)  # "director of Heat" describes, not names
    plain = (
        plain
        and not any(map(_is_adverb, words))
        and not (len(words) > 1 and text.split()[0] in classes.PURE_VERBS)
    )
    return plain and len(words) <= 4 and "," not in texts and bool(words[0].cost and words[-1].cost)


def _is_adverb(word: Word) -> bool:
    adjective = word.text.removesuffix("ly")
    return (
        not word.capitalised and adjective != word.text and len(adjective) > 3 and adjective in word_vectors()
    )


def _is_capitalised(word: str) -> bool:
    return not word.islower() or word[0].isdigit()


def _is_everyday(word: str) -> bool:
    first = words_of(word)[0]
    listed = first.text in _NEVER | classes.HEDGES or not first.cost or first.text in classes.LIGHT
    return (listed or first.text == "describe") and (not word.isupper() or word == "I")


def _proper(text: str) -> Iterator[tuple[int, int]]:
    run: list[re.Match[str]] = []
    for word in (*_WORD.finditer(text), None):
        joined = word is not None and bool(run) and text[run[-1].end() : word.start()] in (" ", ": ", ". ")
        if word and joined and (_is_capitalised(word[0]) or word[0] in _CONNECTORS) and word[0] != "I":
            run.append(word)
            continue
        while run and not _is_capitalised(run[-1][0]):
            run.pop()
        if run:
            yield run[0].start(), run[-1].end()
        if word:
            before = text[: word.start()].rstrip()
            opens = not before or before[-1] in ",.!?;"
            class_noun = before.lower().endswith(("what", "which"))
            fits = _is_capitalised(word[0]) and word[0] != "I" and not class_noun
            run = [word] if fits and not (opens and _is_everyday(word[0])) else []


def _unlisted(text: str) -> Iterator[tuple[int, int]]:
    """Runs of words that could not name a relation, for those who type no capitals."""

    def is_unlisted(written: re.Match[str]) -> bool:
        word = words_of(written[0])[0]
        verb = verb_of(word.text) or is_past(word.text)
        return (
            word.cost >= 0.5
            and not word.senses
            and not verb
            and word.text not in _NEVER | classes.RANKING | classes.NEGATIONS
        )

    for unlisted, group in groupby(_WORD.finditer(text), is_unlisted):
        if unlisted and (run := list(group)) and could_be_name(text[run[0].start() : run[-1].end()]):
            yield run[0].start(), run[-1].end()


def _ends_a_chinese_name(word: Word) -> bool:
    if len(word.text) == 1:
        return word.text in _PARTICLES or word.text in ("谁", "哪", "啥", "几")
    return word.text in classes.FUNCTION | classes.CHINESE_VERBS | _NEVER


def _chinese(text: str) -> Iterator[tuple[int, int]]:
    """Stretches between particles that hold a character of no listed word."""
    position, start, strange = 0, None, False
    for word in (*words_of(text), None) if language_of(text) == "zh" else ():
        found = re.compile(re.escape(word.text), re.IGNORECASE).search(text, position) if word else None
        if (
            word is None
            or found is None
            or _ends_a_chinese_name(word)
            or (strange and word.tagged("agent") and len(word.text) > 1)
        ):
            if start is not None and strange:
                yield start, position
            start, strange = None, False
        elif start is not None or word.text not in _NEVER:
            start = found.start() if start is None else start
            strange |= not word.senses and singular(word.text) not in classes.THINGS and word.cost >= 0.5
        position = found.end() if found and word and word.text != "," else position
