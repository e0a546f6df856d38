"""What word order tells: a question ("is A red"), a report ("I moved A"), a split verb ("take A away")."""

from operator import attrgetter

from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Lexeme, Tagged, shape_of
from engine.commands.parsing.vocabulary import Vocabulary

_ASIDES = frozenset(["have", "had", "just", "already"])
_IRREGULAR_PAST = frozenset(
    ["made", "took", "gave", "drew", "flew", "wrote", "went", "bought", "sent", "was", "were"]
)
_MARKED = lexicon.QUESTION_OPENERS | lexicon.SUBJECTS | lexicon.PARTICLES | {"no", "吗", "呢", ","}
_SHAPE, _SPELLING = attrgetter("shape"), attrgetter("spelling")


def mark_mood(sentence: str, lexemes: list[Lexeme], vocabulary: Vocabulary) -> Tagged:
    """Changes the shapes of the lexemes whose place in the sentence gives them another role."""
    while lexemes and lexemes[-1].shape.role == "link" and not lexemes[-1].spelling.isalpha():
        lexemes.pop()
    if not _MARKED.isdisjoint(map(_SPELLING, lexemes)):
        _mark(lexemes, vocabulary)
    asks = ("?" in sentence or "？" in sentence) and _asks(sentence, lexemes)
    return Tagged(sentence, lexemes, tuple(map(_SHAPE, lexemes)), asks)


def _mark(lexemes: list[Lexeme], vocabulary: Vocabulary) -> None:
    for index in reversed([i for i, lexeme in enumerate(lexemes) if lexeme.spelling in _MARKED]):
        word, role = lexemes[index].spelling, lexemes[index].shape.role
        if word in ("吗", "呢"):
            polite = any(lexeme.shape.role == "request" for lexeme in lexemes)
            lexemes[index].shape = shape_of("?", "thanks" if polite else "question")
        elif word == ",":
            if lexemes[index + 1].shape.role == "link":  # "A, B, and C"
                del lexemes[index]
        elif word in lexicon.PARTICLES:
            _join_particle(lexemes, index, vocabulary)
        elif word in lexicon.SUBJECTS:
            if role == "function" and _reports(lexemes[index + 1 : index + 4]):
                lexemes[index].shape = shape_of("past", "report")
            elif role == "function" and any(
                x.shape.role == "content" and not x.values for x in lexemes[index + 1 : index + 2]
            ):
                lexemes[index].shape = shape_of(word, role)  # before a verb, "I" is no letter
        elif _opens_clause(lexemes, index):
            following = lexemes[index + 1].shape.word if index + 1 < len(lexemes) else ""
            alone = " " not in lexemes[index].shape.word and not lexemes[index].shape.types
            if word == "no" and following == ",":  # "no, make it blue"
                lexemes[index].shape = shape_of(word, "filler")
            elif alone and word != "no" and (word != "do" or following in lexicon.SUBJECTS):  # "do the same"
                lexemes[index].shape = shape_of(f"{word}?", "question")


def _asks(sentence: str, lexemes: list[Lexeme]) -> bool:
    quoted = sum(sentence.count("?", x.start, x.end) for x in lexemes if x.shape.role == "quoted")
    return not (any(x.shape.role == "request" for x in lexemes) or 0 < quoted == sentence.count("?"))


def _opens_clause(lexemes: list[Lexeme], index: int) -> bool:
    for lexeme in reversed(lexemes[:index]):
        if lexeme.shape.role == "link":
            return True
        if lexeme.spelling in lexicon.SUBJECTS or lexeme.shape.role not in lexicon.PADDING:
            return False
    return True


def _reports(following: list[Lexeme]) -> bool:
    verb = next((lexeme.spelling for lexeme in following if lexeme.spelling not in _ASIDES), "")
    return verb in _IRREGULAR_PAST or (verb.endswith("ed") and not verb.endswith("eed") and len(verb) > 4)


def _join_particle(lexemes: list[Lexeme], index: int, vocabulary: Vocabulary) -> None:
    particle = lexemes[index].shape
    last = all(lexeme.shape.role in ("link", *lexicon.PADDING) for lexeme in lexemes[index + 1 : index + 2])
    following = lexemes[index + 1].shape if not last else None
    if particle.types and last:  # "on" is a value here, not a preposition
        lexemes[index].shape = shape_of(particle.word, "content", particle.types)
    if particle.types or (particle.role == "function" and following and following.role != "function"):
        return
    for verb in range(index - 1, -1, -1):
        phrase = f"{lexemes[verb].shape.word} {particle.word}"
        if phrase in vocabulary.senses:
            lexemes[verb].shape = shape_of(phrase, "content")
            bare = last or (following and following.role == "function")
            lexemes[index].shape = shape_of("" if bare else "from", "particle")
            return
    if last:
        lexemes[index].shape = shape_of(particle.word, "content")
