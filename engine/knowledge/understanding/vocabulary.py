"""The word classes of vocabulary.yaml, as sets."""

from pathlib import Path

import yaml

# The base loader leaves "no" and "on" as text.
_FILE = yaml.load((Path(__file__).parent / "vocabulary.yaml").read_bytes(), yaml.BaseLoader)


def _words(name: str) -> frozenset[str]:
    return frozenset(_FILE[name].split())


PREPOSITIONS = _words("prepositions")
FUNCTION = _words("function") | _words("togetherness") | PREPOSITIONS | {"same"}
ASKING = _words("asking")
ASKING_SURNAME = "何"  # "what", but at the start of a sentence nearly always a name
NAME_ENDINGS = _words("name_endings")
VALUE_ENDINGS = _words("value_endings")
UNITS = _words("units")
TIMES = _words("times")
LIGHT = _words("light")
THINGS = _words("things")
SAMENESS = _words("sameness")
TOGETHERNESS = _words("togetherness")
PRONOUNS = _words("pronouns")
FIRST_PERSON = _words("first_person")
NEGATIONS = _words("negations")
HEDGES = _words("hedges")
RANKING = _words("ranking")
OPINIONS = _words("opinions")
ADJECTIVES = _words("adjectives")
ONE_OF_MANY = _words("one_of_many")
INTRANSITIVE = _words("intransitive")
STATIVE = _words("stative")
VERBS = _words("verbs")
PLURAL_NOUNS = _words("plural_nouns")
PURE_VERBS = _words("pure_verbs")
NOT_DOERS = _words("not_doers")
CHINESE_VERBS = _words("chinese_verbs")
IRREGULAR_VERBS = [forms.split("/") for forms in _FILE["irregular"].split()]
SINGULARS = dict(forms.split("/") for forms in _FILE["plurals"].split())
SAME_NAMES: list[list[str]] = _FILE["same_names"]
TRANSLATIONS: dict[str, str] = _FILE["translations"]

COPULAS = frozenset(("is", "are", "was", "were", "be", "been", "am"))
HAVE = frozenset(("has", "have", "had"))
AUXILIARIES = COPULAS | HAVE | {"do", "does", "did", "can", "could", "will", "would"}
ARTICLES = frozenset(("a", "an", "the"))
