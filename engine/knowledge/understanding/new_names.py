"""Names that the graph does not have, found by how they are written and by what stands around them."""

import re
from collections.abc import Iterator, Sequence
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
    words = words_of(text)
    if _ADDRESS.fullmatch(text):
        return True
    if not words or len(words) > MAX_WORDS * (1 + words[0].chinese):
        return False
    if language_of(text) == "zh":
        return _could_be_chinese_name(words)
    if is_proper(text):
        return (text.isupper() and len(text) > 1) or (
            words[0].text not in _NEVER and any(w.cost for w in words)
        )
    return len(words) <= 4 and _could_be_common_noun(text, words)


def _could_be_chinese_name(words: Sequence[Word]) -> bool:
    texts = [word.text for word in words]
    breaks = (_ends_a_chinese_name(w) or w.text in classes.OPINIONS for w in words if len(w.text) > 1)
    opens_well = texts[0] not in (*_NEVER, "很", "最") or texts[0] == classes.ASKING_SURNAME
    return opens_well and not any(breaks) and _PARTICLES.isdisjoint(texts) and any(w.cost for w in words)


def _could_be_common_noun(text: str, words: Sequence[Word]) -> bool:
    """As "sheep's milk" could, but not "Tom's wife", "director of Heat" or "treat nausea"."""
    inner = {"of", "up", "'s"} if words[-1].text == text.split()[-1] and not text[0].isupper() else {"up"}
    barred = (_NEVER | classes.OPINIONS | classes.FUNCTION | {","}) - inner
    opens_with_a_verb = len(words) > 1 and (words[0].text in classes.PURE_VERBS or text.startswith("made "))
    has_edges = bool(words[0].cost and words[-1].cost)
    return has_edges and not opens_with_a_verb and not any(w.text in barred or _is_adverb(w) for w in words)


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
