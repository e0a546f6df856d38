"""What word order tells: a question ("is A red"), a report ("I moved A"), a split verb ("take A away")."""

from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Lexeme, Shape, Tagged
from engine.commands.parsing.vocabulary import Vocabulary

_ASIDES = frozenset(["have", "had", "just", "already"])
_IRREGULAR_PAST = frozenset(
    ["made", "took", "gave", "drew", "flew", "wrote", "went", "bought", "sent", "was", "were"]
)
_MARKED = lexicon.QUESTION_OPENERS | lexicon.SUBJECTS | lexicon.PARTICLES | {"no", "吗", "呢", ","}


def mark_mood(sentence: str, lexemes: list[Lexeme], vocabulary: Vocabulary) -> Tagged:
    asks = "?" in sentence or "？" in sentence
    while lexemes and lexemes[-1].shape.role == "link" and not lexemes[-1].spelling.isalpha():
        lexemes.pop()
    for index in reversed([i for i, lexeme in enumerate(lexemes) if lexeme.spelling in _MARKED]):
        word, role = lexemes[index].spelling, lexemes[index].shape.role
        if word in ("吗", "呢"):
            polite = any(lexeme.shape.role == "request" for lexeme in lexemes)
            _recast(lexemes, index, "?", "thanks" if polite else "question")
        elif word == ",":
            if lexemes[index + 1].shape.role == "link":  # "A, B, and C"
                del lexemes[index]
        elif word in lexicon.PARTICLES:
            _join_particle(lexemes, index, vocabulary)
        elif word in lexicon.SUBJECTS:
            if role == "function" and _reports(lexemes[index + 1 : index + 4]):
                _recast(lexemes, index, "past", "report")
            elif role == "function" and any(
                x.shape.role == "content" and not x.values for x in lexemes[index + 1 : index + 2]
            ):
                _recast(lexemes, index, word, role)  # before a verb, "I" is no letter
        elif _opens_clause(lexemes, index):
            following = lexemes[index + 1].shape.word if index + 1 < len(lexemes) else ""
            alone = " " not in lexemes[index].shape.word and not lexemes[index].shape.types
            if word == "no" and following == ",":  # "no, make it blue"
                _recast(lexemes, index, word, "filler")
            elif alone and word != "no" and (word != "do" or following in lexicon.SUBJECTS):  # "do the same"
                _recast(lexemes, index, f"{word}?", "question")
    shapes = tuple([lexeme[0] for lexeme in lexemes])
    if asks:
        spoken = (sentence[lexeme.start : lexeme.end] for lexeme in lexemes if lexeme.shape.role == "quoted")
        quoted = sum(text.count("?") for text in spoken)
        asks = not any(shape.role == "request" for shape in shapes) and not 0 < quoted == sentence.count("?")
    return Tagged(sentence, lexemes, shapes, asks)


def _recast(lexemes: list[Lexeme], index: int, word: str, role: str) -> None:
    lexemes[index] = lexemes[index]._replace(shape=Shape(word, role))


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
        lexemes[index] = lexemes[index]._replace(shape=particle._replace(role="content"))
    if particle.types or (particle.role == "function" and following and following.role != "function"):
        return
    for verb in range(index - 1, -1, -1):
        phrase = f"{lexemes[verb].shape.word} {particle.word}"
        if phrase in vocabulary.senses:
            _recast(lexemes, verb, phrase, "content")
            _recast(
                lexemes,
                index,
                "" if last or (following and following.role == "function") else "from",
                "particle",
            )
            return
    if last:
        _recast(lexemes, index, particle.word, "content")
