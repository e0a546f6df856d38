"""Which end of a relation a sentence puts its name at, from word order alone.

"Who directed X", "X's director" and "X was directed by whom" all make X the one that is not the doer.
"""

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_participle, past_of, singular, verb_of, with_s
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.relation import Relation, names_doer
from engine.knowledge.understanding.vocabulary import ARTICLES, COPULAS, HAVE, PREPOSITIONS
from engine.knowledge.understanding.words import NAME, Word

_ALIKE = ({"in", "at", "on"}, {"of", "from", "with"}, {"for", "at", "in", "with"}, {"to", "into", "with"})


def name_is_head(frame: Frame, i: int, relation: Relation, partner: Word) -> tuple[bool, bool]:
    """What word `i`, which matched the relation's `partner`, says of the name; and whether it surely does."""
    word = frame.words[i]
    sign = next((word.senses[m] * partner.senses[m] for m in word.senses if m in partner.senses), 1)
    agrees = sign > 0 or word.stem == partner.stem
    if word.asks:
        return agrees, True
    verb = _is_chinese_verb(frame, i) if word.chinese else frame.is_verb(i)
    if partner is relation.tail_noun and not verb and not partner.tagged("agent"):
        return not bears(frame, i), word.stem == partner.stem
    nominal = relation.form in ("noun", "role", "class")
    if nominal and relation.form != "class" and not verb and word.stem == partner.stem:
        return bears(frame, i) == (relation.form == "role"), _is_plainly_placed(frame, i)
    if verb:
        doer, passive = _does(frame, i)
        if passive and (relation.form == "active" or relation.head_kind or not relation.doer_is_head):
            doer = not doer
        has_agent = "person" in (relation.head_kind, relation.tail_kind) and relation.tagged("agent")
        sure = not word.tagged("either") and (has_agent or (not nominal and word.cost > 0))
        sure = sure and (relation.form != "passive" or passive or not relation.doer_is_head)
    else:
        doer = bears(frame, i) == names_doer(word)
        sure = (nominal or names_doer(word)) and (word.cost >= 0.5 or word.stem == partner.stem)
        sure = sure and _is_plainly_placed(frame, i)
    if not agrees and word.cost >= 0.5:  # a converse is listed for its direction
        sure = verb or _is_plainly_placed(frame, i)
    elif word.chinese and not word.tagged("person"):  # Chinese words are nouns and verbs at once
        sure = sure and verb and relation.form == "active" and word.text == relation.plain
    return (doer == agrees) == relation.doer_is_head, sure


def _is_plainly_placed(frame: Frame, i: int) -> bool:
    """Not so in "purple flowers" and "Heat director", nor in X是什么类型的小说."""
    if frame.words[i].chinese:
        return frame.word(frame.at + 1) == "的" or frame.texts[i - 2 : i] == ["谁", "的"]
    return i != frame.at + 1


def bears(frame: Frame, i: int) -> bool:
    """Whether the name is the noun ("X is the capital") rather than has it ("the capital of X")."""
    if frame.topic.start == frame.topic.end:  # left unsaid, as in "Who is the director?"
        return False
    between = frame.texts[i + 1 : frame.at] if i < frame.at else frame.texts[frame.at + 1 : i]
    if frame.words[i].chinese:
        if i < frame.at:
            return frame.word(i - 1) not in classes.ASKING and between in ([], ["是"], ["为"])
        return between[:1] in (["是"], ["是不是"], ["为"]) and between[-1] == "的"
    if (frame.class_noun is not None and (frame.asking or 0) < i <= frame.class_noun) or frame.word(
        i - 1
    ) == "how":
        return False
    if i < frame.at:
        before = [text for text in frame.texts[:i] if text not in ARTICLES][-1:]
        had = bool(before) and before[0] in (*HAVE, "with") and "same" not in frame.texts
        return had or all(text in COPULAS | ARTICLES for text in between)
    if between[-2:] == [NAME.text, "'s"] or between[:1] == ["as"]:
        return True
    plain = not any(text in (*HAVE, "'s", *PREPOSITIONS) for text in between)
    return plain and any(text in COPULAS | ARTICLES for text in between)


def _does(frame: Frame, i: int) -> tuple[bool, bool]:
    """Whether the name is the verb's subject, or its agent after "by"; and whether it is a bare passive."""
    if frame.words[i].chinese:
        between = frame.texts[frame.at + 1 : i]
        cleft = between[:1] in (["是"], ["是不是"]) and len(between) > 1 and names_doer(frame.words[i])
        cleft = cleft and frame.wanted not in ("time", "place")
        return i > frame.at and not (cleft or "由" in between or "被" in between), False
    if "by" in (frame.word(i + 1), frame.word(0)):
        return i < frame.at, False
    verb, after = frame.texts[i].partition("_")[0], frame.word(i + 1)
    base = verb_of(verb)
    if base in ("star", "feature") and (after == NAME.text or after in classes.ASKING):
        return i < frame.at, False  # a film stars its actors, who star in it
    has_object = after == NAME.text or (bool(after) and frame.words[i + 1].cost > 0)
    passive = is_participle(verb) and any(text in COPULAS for text in frame.texts[:i])
    return i > frame.at, passive and not has_object and after != "for" and base not in classes.INTRANSITIVE


def _is_chinese_verb(frame: Frame, i: int) -> bool:
    before, after = frame.word(i - 1), frame.word(i + 1)
    if before == "的" or after in ("是", "为", "有", "叫") or i == frame.class_noun:
        return False
    return (
        frame.texts[i] in classes.CHINESE_VERBS or after in ("了", "过", "的") or frame.texts[i][-1] == "于"
    )


def prepositions_clash(frame: Frame, i: int, relation: Relation) -> bool:
    """The verb of "flies from" does not make it `flies to`, nor that of "made in" `manufacturer`."""
    said, named = frame.word(i + 1), relation.phrase.rpartition(" ")[2]
    if relation.form == "noun" and relation.tail_kind == "person" and relation.tagged("agent"):
        named = "by"
    same_verb = any(frame.words[i].stem == word.stem for word in relation.said)
    if same_verb and named in PREPOSITIONS - {"by", "with"} and said in (NAME.text, *ARTICLES):
        return frame.is_verb(i) and relation.form in ("active", "passive")  # "makes it" is not "made in it"
    if not {said, named} <= PREPOSITIONS or said == named or not frame.is_verb(i):
        return False
    if "by" in (said, named):
        passive = is_participle(frame.texts[i]) and not COPULAS.isdisjoint(frame.texts[:i])
        return passive and relation.form != "active" and not relation.tagged("either")
    return same_verb and not any({said, named} <= alike for alike in _ALIKE)


def relation_asked(frame: Frame) -> tuple[str, bool] | None:
    """A name for the relation that the frame's words speak of, and whether the name is its head."""
    content = [i for i in frame.counted if frame.words[i].cost and frame.costs[i] >= frame.words[i].cost / 8]
    content = [i for i in content if not frame.is_apposition(i) and frame.texts[i] not in classes.TIMES]
    telling = [i for i in content if singular(frame.texts[i]) not in classes.THINGS] or content
    if not telling:
        asked = frame.words[frame.asking].senses if frame.asking is not None else {}
        return next(((m.chinese if frame.chinese else m.english, True) for m in asked), None)
    if frame.chinese:
        name = "".join(frame.texts[i] for i in telling)
        is_head = telling[0] > frame.at and not bears(frame, telling[0])
        return name, is_head != (names_doer(frame.words[telling[-1]]) and _is_agent(frame, telling[-1]))
    if verbs := [i for i in telling if frame.is_verb(i)]:
        return _verb_phrase(frame, max(verbs, key=lambda i: frame.words[i].cost))
    if frame.word(telling[0] - 1) == "how" and frame.words[telling[0]].senses:
        return next(iter(frame.words[telling[0]].senses)).english, True
    last = telling[-1]
    kept = [i for i in range(telling[0], last + 1) if i in content or frame.texts[i] == "of"]
    noun = " ".join(frame.texts[i] for i in kept if not telling[0] < frame.at < i).replace("_", " ")
    if last > frame.at and bears(frame, last):
        return f"{noun} {frame.word(last + 1) if frame.word(last + 1) in PREPOSITIONS else 'of'}", True
    return noun.removesuffix(" of"), not bears(frame, last)


def _is_agent(frame: Frame, i: int) -> bool:
    """In Chinese a doer's noun is its verb too, and as a verb it turns the relation round."""
    return _is_chinese_verb(frame, i) and (i < frame.at or _does(frame, i)[0])


def _verb_phrase(frame: Frame, i: int) -> tuple[str, bool]:
    verb, end = frame.texts[i], i + 1
    while frame.word(end) in PREPOSITIONS | ARTICLES or (end < len(frame.words) and frame.words[end].cost):
        end += 1
    rest = [text for text in frame.texts[i + 1 : end] if text not in ARTICLES | classes.TIMES]
    if i < frame.at:
        return " ".join([with_s(verb) if verb == verb_of(verb) else verb, *rest]), False
    if not any(text in COPULAS for text in frame.texts[:i]) and {"do", "does", "did"} & {*frame.texts[:i]}:
        verb = past_of(verb) if "did" in frame.texts else with_s(verb)
    if not rest and frame.word(0) in PREPOSITIONS:
        rest = [frame.word(0)]
    if frame.wanted == "time":
        return f"{verb} date", True
    if not rest and frame.wanted == "place" and frame.class_noun is None:
        rest = ["in"]
    if rest and frame.class_noun is not None and frame.wanted == "place":
        rest.append(singular(frame.texts[frame.class_noun]))
    return " ".join([verb, *rest]), True
