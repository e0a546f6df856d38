"""What a table's column names say: which hold head, relation and tail, or which names the entity."""

import re
from collections.abc import Sequence

from engine.errors import InputError
from engine.store.formats.reading import Reading

HEADER = ("head", "relation", "tail")
_ROLES = (
    "head headentity subject subj entity entity1 source src from node1 头 头实体 主语 主体 实体 实体1",
    "relation relationship relationtype rel predicate pred property attribute edge 关系 谓语 谓词 属性",
    "tail tailentity object obj value entity2 target dst to node2 尾 尾实体 宾语 客体 值 属性值 实体2",
)
_LETTERS = ("hrt", "spo")


def triple_columns(names: Sequence[str]) -> list[int] | None:
    """Where head, relation and tail are, if these names are the header of a table of triples."""
    plain = [re.sub(r"[\W_]", "", name).lower() for name in names]
    named = [i for i, name in enumerate(names) if name]
    if len(named) == 3 and "-".join(plain[i] for i in named) in map("-".join, _LETTERS):
        return named
    found = [next((plain.index(word) for word in role.split() if word in plain), -1) for role in _ROLES]
    if -1 not in found:
        return found
    if len(named) == 3 and found.count(-1) == 1:
        (rest,) = set(named) - set(found)
        return [rest if i == -1 else i for i in found]
    return None


def choose_triples(names: Sequence[str], reading: Reading) -> list[int] | None:
    """The three columns to read, or None for a wide table. `names` may also be a first row of data."""
    named = [i for i, name in enumerate(names) if name]
    if reading.layout == "wide" or reading.entity:
        return None
    if columns := triple_columns(names):
        if ignored := [names[i] for i in named if i not in columns]:
            reading.notes.append(f"ignored the columns {', '.join(ignored)}")
        return columns
    if len(named) == 3:
        return named
    if len(named) < 3 or reading.layout == "triples":
        raise InputError(f"expected a head, a relation and a tail, but found {count_values(len(named))}")
    return None


def choose_entity(names: Sequence[str], first: int, reading: Reading) -> int:
    """The column that names a wide table's entities: `first`, unless the user chose another."""
    folded = [name.casefold() for name in names]
    if reading.entity and reading.entity.casefold() not in folded:
        raise InputError(f"there is no column {reading.entity!r} among {', '.join(filter(None, names))}")
    column = folded.index(reading.entity.casefold()) if reading.entity else first
    reading.notes.append(f"one entity a row, named by the column {names[column] or column + 1!r}")
    return column


def count_values(count: int) -> str:
    return "1 value" if count == 1 else f"{count} values"
