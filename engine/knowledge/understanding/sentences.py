"""Facts as plain sentences, in English or Chinese, for any relation. Names stay exactly as written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.knowledge.understanding.english import singular, verb_of, with_article, with_s
from engine.knowledge.understanding.relation import Relation, relation_named
from engine.knowledge.understanding.vocabulary import ONE_OF_MANY, TRANSLATIONS
from engine.text.language import Phrase, language_of

MAX_LISTED = 8
_YOU = Phrase("you", "你")
_CHINESE_PREDICATES = {"获奖": "获得过"}
_OF_PEOPLE = re.compile("born|birth|died|studied|graduated|lives|works|citizen|married|occupation")
_MORE = Phrase("{names} and {more} more", "{names}等{count}个")
_AND = Phrase("{names} and {last}", "{names}和{last}")
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have"}
_ENGLISH_VERBS = {chinese: english for english, chinese in reversed(TRANSLATIONS.items())}


def listed(names: Sequence[str], language: str) -> str:
    comma = "、" if language == "zh" else ", "
    if len(names) > MAX_LISTED:
        first = comma.join(names[:MAX_LISTED])
        return _MORE(language, names=first, more=len(names) - MAX_LISTED, count=len(names))
    return _AND(language, names=comma.join(names[:-1]), last=names[-1]) if names[1:] else names[0]


def clause(fact: Sequence[str], language: str) -> str:
    """A fact as part of a sentence: no capital is added, and no full stop."""
    return _clause([fact[0]], fact[1], [fact[2]], language)


def sentence(fact: Sequence[str], language: str) -> str:
    return _finished(clause(fact, language), fact[0], language)


def sentences(facts: Iterable[Sequence[str]], language: str, listener: str | None = None) -> str:
    """Several facts, with those that share a relation and an end in one sentence. `listener` is "you"."""
    tails: dict[tuple[str, str], list[str]] = {}
    for head, relation, tail in dict.fromkeys(tuple(fact[:3]) for fact in facts):
        tails.setdefault((_YOU(language) if head == listener else head, relation), []).append(tail)
    heads: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for (head, relation), names in tails.items():
        heads.setdefault((relation, tuple(names)), []).append(head)
    said = [_finished(_clause(h, r, t, language), h[0], language) for (r, t), h in heads.items()]
    return ("" if language == "zh" else " ").join(said)


def question(head: str | None, relation: str, tail: str | None, language: str) -> str:
    """Asks for the end that is None."""
    known = _translated(relation_named(relation), language)
    person = (known.tail_kind if head else known.head_kind) == "person"
    if language == "zh":
        asked = "谁" if person else "哪里" if head and known.tail_kind == "place" else "什么"
        return _chinese([head or asked], known, [tail or asked]) + "？"
    asked = "Who" if person or (head is None and _OF_PEOPLE.search(known.plain)) else "What"
    if head is None:
        return _english([asked], known, [tail or ""], by_owner=True) + "?"
    if known.form == "noun":
        return f"{asked} {'are' if _is_plural(known.phrase) else 'is'} the {known.phrase} of {head}?"
    verb, _, rest = _predicate(known, many=False).partition(" ")
    if known.tail_noun and known.form != "class":
        asked = f"Which {singular(known.tail_noun.text)}"
    elif rest.split()[-1:] in (["in"], ["at"]) and (known.tail_kind == "place" or rest == "born in"):
        asked, rest = "Where", rest[:-2].replace("located", "")
    if verb in ("is", "was"):
        return f"{asked} {verb} {head} {rest}".rstrip() + "?"
    base = "have" if verb == "has" else verb_of(verb) or verb.removesuffix("s")
    return f"{asked} {'does' if verb.endswith('s') else 'did'} {head} {base} {rest}".rstrip() + "?"


def _finished(text: str, head: str, language: str) -> str:
    if language == "zh":
        return text + "。"
    text = text if text.startswith(head) and head != _YOU.en else text[0].upper() + text[1:]
    return text if text.endswith(".") else text + "."


def _clause(heads: Sequence[str], relation: str, tails: Sequence[str], language: str) -> str:
    known = _translated(relation_named(relation), language)
    return _chinese(heads, known, tails) if language == "zh" else _english(heads, known, tails)


def _translated(relation: Relation, language: str) -> Relation:
    """The relation in the other language, where its name is a listed one."""
    if language_of(relation.plain) == language or relation.form == "class":
        return relation
    if verb := (TRANSLATIONS if language == "zh" else _ENGLISH_VERBS).get(relation.phrase):
        return replace(relation, form="active", phrase=verb)
    if len(relation.said) == 1:
        word = relation.said[0]
        for meaning in word.senses:
            agent = "agent" in meaning.tags and "person" in (relation.head_kind, relation.tail_kind)
            if agent or (
                word.text in (meaning.english, meaning.chinese) and relation.form in ("noun", "role")
            ):
                noun = meaning.chinese if language == "zh" else meaning.english
                role = relation.doer_is_head if agent else relation.form == "role"
                return replace(relation, form="role" if role else "noun", phrase=noun)
    return relation


def _chinese(heads: Sequence[str], relation: Relation, tails: Sequence[str]) -> str:
    head, tail, phrase = listed(heads, "zh"), listed(tails, "zh"), relation.phrase
    if relation.form == "class":
        return f"{head}是{tail}"
    if phrase in _CHINESE_PREDICATES:
        return f"{head}{_CHINESE_PREDICATES[phrase]}{tail}"
    if language_of(phrase) == "en":
        phrase = f"“{phrase if relation.form in ('noun', 'role') else relation.plain}”"
    elif relation.form == "active":
        return f"{head}{phrase}{tail}"
    if relation.form == "role":
        return f"{head}是{tail}的{phrase}"
    return f"{head}的{phrase}{'有' if tails[1:] else '是'}{tail}"


def _english(heads: Sequence[str], relation: Relation, tails: Sequence[str], by_owner: bool = False) -> str:
    head, tail, many = listed(heads, "en"), listed(tails, "en"), len(heads) > 1
    if head == _YOU.en:
        subject, verb, rest = _english(["X"], relation, tails).replace(" of X ", " ", 1).split(" ", 2)
        base = _PLURAL_VERBS.get(verb) or (verb_of(verb) or verb[:-1] if verb.endswith("s") else verb)
        return f"you {base} {rest}" if subject == "X" else f"your {verb} {rest}"
    if relation.form == "noun" or language_of(relation.phrase) == "zh":
        return _english_noun(head, relation, tails, many, by_owner)
    predicate = _predicate(relation, many)
    if relation.form == "class" and not many and tail.islower():
        tail = with_article(tail)
    elif re.fullmatch(r"\d{4}", tail) and re.fullmatch(r"\w+ed|built|born", predicate):
        predicate = f"{'were' if many else 'was'} {predicate} in".replace("was died", "died")
    elif re.search(r"\b\d\d?\b", tail) and relation.tail_kind == "time":
        predicate = re.sub(" in$", " on", predicate)
    return f"{head} {predicate} {tail}"


def _english_noun(head: str, relation: Relation, tails: Sequence[str], many: bool, by_owner: bool) -> str:
    noun, tail = relation.phrase, listed(tails, "en")
    if (truth := TRUTHS.get(tail.lower())) is not None:
        if relation.plain.startswith("has "):
            return f"{head} {'have' if many else 'has'} {'' if truth else 'no '}{noun}"
        return (
            f"{head} {'are' if many else 'is'} {'' if truth else 'not '}{relation.plain.removeprefix('is ')}"
        )
    if many or by_owner:
        return f"{head} {'have' if many else 'has'} the {_numbered(noun, bool(tails[1:]))} {tail}"
    if _is_plural(noun):
        return f"the {noun} of {head} {'are' if tail[0].isdigit() else 'include'} {tail}"
    return f"the {_numbered(noun, bool(tails[1:]))} of {head} {'are' if tails[1:] else 'is'} {tail}"


def _predicate(relation: Relation, many: bool) -> str:
    if relation.form == "role":
        if many:
            return f"are {_numbered(relation.phrase, True)} of"
        if relation.phrase == "part":
            return "is part of"
        several = relation.phrase.split()[-1] in ONE_OF_MANY
        return f"is {with_article(relation.phrase) if several else 'the ' + relation.phrase} of"
    verb, space, rest = (relation.phrase or "is").partition(" ")
    if many and verb.endswith("s"):
        verb = _PLURAL_VERBS.get(verb) or verb_of(verb) or verb.removesuffix("s")
    return verb + space + rest


def _is_plural(noun: str) -> bool:
    word = noun.partition(" of ")[0].split()[-1]
    return singular(word) != word and not word.endswith("ics")


def _numbered(noun: str, many: bool) -> str:
    main, of, rest = noun.partition(" of ")
    *before, word = main.split()
    if word.isascii() and many != _is_plural(noun):
        word = with_s(word) if many else singular(word)
    return " ".join([*before, word]) + of + rest
