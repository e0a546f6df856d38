"""A made-up graph of films and people in any size, shaped like DuConv's.

A topic has about 25 facts. Some values are hubs (a gender, a genre, a star), and a third are reviews that
occur once. Every fourth name is Chinese. Most people are nationals of the country they were born in, so the
nationalities that are left out can be inferred.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

_SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfghklmnprstvz", "aeiou")]
_CHARACTERS = "安白陈德方高何江金兰李林马宁欧平秦荣山唐王文夏星杨叶云张周朱"
_GENRES = ["drama", "comedy", "thriller", "romance", "horror", "crime", "fantasy", "western", "musical"]
_OCCUPATIONS = ["actor", "director", "singer", "writer", "producer", "composer", "model", "dancer"]
UNSTATED = 10  # one person in so many has no nationality on record


class FilmGraph:
    """About `size` facts."""

    def __init__(self, size: int, seed: int = 0) -> None:
        self._size, self._chance = size, np.random.default_rng(seed)
        self._used: set[str] = set()
        self.films, self.people = self.new_names(size // 40 + 2, 3), self.new_names(size // 60 + 20, 2)
        self._cities, self._countries = self.new_names(size // 3000 + 9, 1), self.new_names(40, 1)
        self._country_of = dict(
            zip(self._cities, self._drawn(self._countries, len(self._cities)), strict=True)
        )
        self._birthplaces = self._drawn(self._cities, len(self.people))

    @property
    def unstated(self) -> dict[str, str]:
        """The people who have no nationality on record, each with the one to infer."""
        born = zip(self.people[::UNSTATED], self._birthplaces[::UNSTATED], strict=True)
        return {person: self._country_of[city] for person, city in born}

    def write(self, path: Path) -> Path:
        with path.open("w", encoding="utf-8") as file:
            for heads, relation, tails in self._columns():
                file.writelines(f"{h}\t{relation}\t{t}\n" for h, t in zip(heads, tails, strict=True))
        return path

    def new_names(self, count: int, words: int) -> list[str]:
        """That the graph does not have yet."""
        names: list[str] = []
        while len(names) < count:
            for picks in self._chance.integers(2**30, size=(count - len(names), words, 3)).tolist():
                if len(names) % 4 == 3:
                    name = "".join(_CHARACTERS[n % 30] for word in picks for n in word)[: words + 2]
                else:
                    name = " ".join("".join(_SYLLABLES[n % 75] for n in word).title() for word in picks)
                if name not in self._used:
                    self._used.add(name)
                    names.append(name)
        return names

    def _columns(self) -> Iterator[tuple[Sequence[str], str, Sequence[object]]]:
        films, people, numbers = self.films, self.people, self._chance.integers
        for topics, relation, each, values in (
            (films, "directed by", 1, people),
            (films, "starring", 6, people),
            (films, "written by", 1, people),
            (films, "music by", 1, people[: len(people) // 10]),
            (films, "genre", 2, _GENRES),
            (films, "country", 1, self._countries),
            (films, "studio", 1, self.new_names(self._size // 2000 + 5, 2)),
            (films, "keyword", 4, self.new_names(self._size // 200 + 20, 1)),
            (people, "gender", 1, ["male", "female"]),
            (people, "occupation", 2, _OCCUPATIONS),
            (people, "friend", 3, people),
            (people, "won", 1, [f"{name} Award" for name in self.new_names(200, 1)]),
        ):
            yield topics * each, relation, self._drawn(values, len(topics) * each)
        yield films, "release year", numbers(1920, 2025, len(films)).tolist()
        yield films, "running time", [f"{n} minutes" for n in numbers(70, 200, len(films))]
        yield films, "box office", [f"${n}" for n in numbers(10**4, 10**9, len(films))]
        yield people, "birth year", numbers(1900, 2005, len(people)).tolist()
        yield people, "born in", self._birthplaces
        yield self._cities, "located in", list(self._country_of.values())
        stated = [n for n in range(len(people)) if n % UNSTATED]
        abroad = self._drawn(self._countries, len(people))
        lands = [abroad[n] if n % 13 == 0 else self._country_of[self._birthplaces[n]] for n in stated]
        yield [people[n] for n in stated], "nationality", lands
        words = [name.lower() for name in self.new_names(5000, 1)]
        for topics in [films] * 11 + [people] * 6:
            picks = numbers(len(words), size=(len(topics), 4)).tolist()
            yield topics, "review", [" ".join([words[n] for n in review]) for review in picks]

    def _drawn(self, values: Sequence[str], count: int) -> list[str]:
        """By a power law: the first values are hubs."""
        weights = np.arange(1, len(values) + 1) ** -0.8
        return [
            values[n] for n in self._chance.choice(len(values), count, p=weights / weights.sum()).tolist()
        ]
