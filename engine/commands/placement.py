"""Which nodes fill an action's arguments: a beam search from left to right.

Costs are on one scale, where 1 is a word that nothing explains.
"""

from collections.abc import Iterator

from engine.commands import lexicon
from engine.commands.lexemes import Shapes
from engine.commands.reduction import Chart, Node
from engine.commands.seeds import MUTE, Profile
from engine.commands.vocabulary import Vocabulary

DOUBT = 1.0  # a step that costs this much is not taken without asking
MISSING = 1.1
FOREIGN = 1.3  # a word of another action
STRAY = 1.5  # a value that no argument takes
BEAM = 8

Filled = tuple[tuple[str, Node], ...]
Placement = tuple[float, bool, Filled]  # cost, whether in doubt, and the arguments in the order said


class Placer:
    def __init__(self, profile: Profile, shapes: Shapes, chart: Chart, vocabulary: Vocabulary) -> None:
        self.profile, self._shapes, self._chart, self._vocabulary = profile, shapes, chart, vocabulary
        self._objects = vocabulary.object_types
        self.skips = [self._skip(index) for index in range(len(shapes))]

    def sense(self, word: str) -> str | None:
        """The action's own word for `word`."""
        for sense in self._vocabulary.senses.get(word, ()):
            if sense in self.profile.words:
                return sense
        return None

    def bound(self) -> float:
        """No placement costs less."""
        if "text" in self.profile.by_type:
            return 0.0
        types, cost, reach = self.profile.by_type, 0.0, 0
        wanted = {self.profile.action.arguments[name] for name in self.profile.action.required}
        for index, skip in enumerate(self.skips):
            for node in self._chart[index]:
                if node.type in types:
                    reach = max(reach, node.end)
                    wanted.discard(node.type)
            if reach <= index:
                cost += skip
        return cost + (0 if self.profile.implied or not wanted - {"number"} else MISSING)

    def placements(self) -> list[Placement]:
        required = self.profile.action.required

        def total(placement: Placement) -> float:
            return placement[0] + MISSING * (
                len(required) - sum([name in required for name, _ in placement[2]])
            )

        beams: list[list[Placement]] = [[] for _ in range(len(self._shapes) + 1)]
        beams[0].append((0.0, False, ()))
        for start, skip in enumerate(self.skips):
            beam = beams[start] if len(beams[start]) <= BEAM else sorted(beams[start], key=total)[:BEAM]
            beams[start + 1] += [(cost + skip, doubt, filled) for cost, doubt, filled in beam]
            for name, node, price in self._candidates(start):
                for cost, doubt, filled in beam:
                    if all(name != other for other, _ in filled):
                        step = price + self._order(filled, name, node) if filled else price
                        beams[node.end].append(
                            (cost + node.cost + step, doubt or step >= DOUBT, (*filled, (name, node)))
                        )
        return [(total(p), p[1], p[2]) for p in sorted(beams[-1], key=total)[:BEAM]]

    def _skip(self, index: int) -> float:
        """The cost of leaving a lexeme out of every argument."""
        shapes = self._shapes
        word, role, types = shapes[index][:3]
        if role == "definite":
            return 0.0
        if role in ("quoted", "pinned"):
            return STRAY
        if sense := self.sense(word):
            return 0.35 if types and role == "content" and "letter" not in types else 0.05 * (sense != word)
        if role in lexicon.VETOES:
            return DOUBT
        if role != "content":
            return {"link": 0.15, "pronoun": 0.1, "function": 0.02}.get(role, 0.0)
        if (
            index
            and shapes[index - 1].types
            and word
            and any(
                n.type in self._objects and not n.children and n.how != "value" for n in self._chart[index]
            )
        ):
            return 0.3  # "make A a red one"
        if types:
            old = (
                0 < index < len(shapes) - 2
                and shapes[index - 1].word == "from"
                and shapes[index + 1].word in ("to", "into")
            )
            return (
                0.45
                if old and any(set(types) & set(s.types) for s in shapes[index + 2 : index + 4])
                else STRAY
            )
        return FOREIGN if word in self._vocabulary.words else DOUBT

    def _candidates(self, start: int) -> Iterator[tuple[str, Node, float]]:
        shape, by_type = self._shapes[start], self.profile.by_type
        for node in self._chart[start]:
            for name in by_type.get(node.type, ()) if node.how != "guess" else ():
                yield name, node, self._fit(name, node)
        if shape.role == "pinned" and shape.word in by_type.get("text", ()):
            yield shape.word, Node("text", start, start + 1, "value"), 0.0
        if shape.role == "indefinite" and "number" in shape.types:  # "a step left"
            following = self._neighbours(start + 1, 1)[:1]
            for name in by_type.get("number", ()):
                if (
                    following
                    and following[0] in self.profile.cues[name].after
                    and self._shapes[start + 1].role == "content"
                    and not self._shapes[start + 1].types
                ):
                    yield name, Node("number", start, start + 1, "value"), 0.1
        for name in by_type.get("text", ()):
            yield from self._texts(name, start)

    def _fit(self, name: str, node: Node) -> float:
        """How ill the words around a node suit the argument."""
        shapes, profile = self._shapes, self.profile
        before, own = self._neighbours(node.start - 1, -1), profile.cues[name]
        if (
            before
            and before[0] not in own.before
            and any((before[0], cue) in lexicon.OPPOSITES for cue in own.next_to)
        ):
            return DOUBT
        cost = 0.0
        article = shapes[node.start - 1].role if node.start else ""
        if node.type in self._objects:
            cost = 0.4 * (article == "indefinite")
        elif node.how == "pronoun" and all(lexicon.ROLES.get(cue) == "function" for cue in own.next_to):
            return DOUBT
        elif article == "definite" and any(other.type in self._objects for other in self._chart[node.start]):
            cost = DOUBT * (self._objects.isdisjoint(profile.by_type))  # "put the red block at" adds none
        siblings = [profile.cues[other] for other in profile.by_type[node.type] if other != name]
        if not siblings:
            return cost
        leading = own.before.union(*(cues.before for cues in siblings))
        after = [word for word in self._neighbours(node.end, 1) if word not in leading]
        evidence = [(word, own.after, [cues.after for cues in siblings]) for word in after[:2]]
        evidence[1:1] = [(word, own.before, [cues.before for cues in siblings]) for word in before]
        evidence += [
            (word, {lexicon.root(name)}, [{lexicon.root(o)} for o in profile.by_type[node.type] if o != name])
            for word in before
        ]
        for word, ours, theirs in evidence:
            if (word in ours) != any(word in cues for cues in theirs):
                return cost + (0.0 if word in ours else DOUBT)
        return cost + 0.02

    def _order(self, filled: Filled, name: str, node: Node) -> float:
        previous, last = filled[-1]
        orders = self.profile.orders
        if (previous, name) in orders or (name, previous) not in orders:
            return 0.0
        if last.end == node.start and any(n.end == node.end for n in self._chart[last.start]):
            return DOUBT  # "make a red cube" does not make a cube red
        return 0.2 if last.type == node.type else 0.02

    def _neighbours(self, index: int, step: int) -> list[str]:
        """The next few words in one direction, up to a value, as the action would say them."""
        words: list[str] = []
        while 0 <= index < len(self._shapes) and len(words) < 3:
            shape = self._shapes[index]
            if shape.role in ("link", "quoted", "pinned") or (shape.types and not shape.word):
                break
            if shape.role not in MUTE:
                words.append(self.sense(shape.word) or shape.word)
            index += step
        return words

    def _texts(self, name: str, start: int) -> Iterator[tuple[str, Node, float]]:
        """Unquoted text begins after one of its cues, and ends with the clause or at another cue."""
        shapes, cues = self._shapes, self.profile.cues[name]
        if not start:
            opening = 0.1 if "" in cues.next_to else None
        elif not cues.next_to.isdisjoint(self._vocabulary.senses.get(shapes[start - 1].word, ())):
            opening = 0.0
        elif (
            shapes[start - 1].role in lexicon.DETERMINERS
            and not shapes[start - 1].capital
            and self._neighbours(start - 1, -1)[:1]
            and self._neighbours(start - 1, -1)[0] in cues.next_to
        ):
            opening = 0.0 if shapes[start - 1].word in self.profile.articles[name] else None
        elif "{}" in cues.next_to and any(
            n.end == start and n.how != "guess" for nodes in self._chart[:start] for n in nodes
        ):
            opening = 0.1
        else:
            opening = None
        if opening is None:
            return
        cost, doubt = opening, False
        for end in range(start + 1, len(shapes) + 1):
            shape = shapes[end - 1]
            if shape.role in ("quoted", "pinned"):
                return
            verb_follows = shape.role == "link" and any(
                s.word in self._vocabulary.verbs and not s.capital for s in shapes[end : end + 1]
            )
            doubt = (
                doubt
                or verb_follows
                or (shape.role in lexicon.VETOES and not shapes[start].capital and shape.role == "negation")
                or (not start and shape.role in lexicon.VETOES)
            )
            cost += (
                0.3
                if shape.types
                and shape.word != "a"
                and not (
                    shapes[start].capital and "coordinates" not in shape.types and "date" not in shape.types
                )
                else 0.01
            )
            if end == start + 1 and shape.role == "function" and not shape.capital:
                cost += 0.2
            if (closing := self._closing(name, end)) is not None and (shape.role != "link" or shape.capital):
                hollow = all(s.role not in ("content", "filler") and not s.capital for s in shapes[start:end])
                yield (
                    name,
                    Node("text", start, end, "text", cost=cost + closing + 0.1 * (shape.role == "thanks")),
                    DOUBT * (doubt or hollow),
                )

    def _closing(self, name: str, end: int) -> float | None:
        rest = self._shapes[end:]
        if all(shape.role in ("thanks", "link") for shape in rest):
            return 0.0
        word = self.sense(rest[0].word)
        if word in self.profile.cues[name].after or any(
            word in c.before for n, c in self.profile.cues.items() if n != name
        ):
            return 0.1 if rest[1:] and rest[1].role == "function" and rest[0].role == "function" else 0.0
        if rest[0].role == "link" or any(
            node.type in self.profile.by_type and node.how != "guess" for node in self._chart[end]
        ):
            return 0.15
        return None
