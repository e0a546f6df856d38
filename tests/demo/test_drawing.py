import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demo.evidence import MAX_FACTS, draw
from demo.sketch import Sketch
from engine import Fact
from engine.commands import Impossible

NAMES = st.sampled_from(["A", "B", "C", "D", "E", "北京" * 30, "long " * 40])
BLOCKS = [
    {"name": "A", "color": "red", "shape": "cube", "location": [0, 0]},
    {"name": "B", "color": "red", "shape": "cube", "location": [1, 0]},
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.builds(Fact, NAMES, st.just("r"), NAMES, st.just("trusted")), max_size=MAX_FACTS))
def test_every_fact_is_drawn_once_the_right_way_round_and_inside_the_frame(facts):
    drawing = draw(facts)
    edges = drawing.branches + drawing.arcs
    drawn = [(e.upper.name, e.lower.name) if e.downward else (e.lower.name, e.upper.name) for e in edges]
    assert sorted(drawn) == sorted({(fact.head, fact.tail) for fact in facts})
    assert len({node.y for node in drawing.nodes.values()}) == len(drawing.nodes)
    assert all(node.x + node.label.width + 24 < drawing.width for node in drawing.nodes.values())


def test_picked_blocks_move_together_or_not_at_all():
    sketch = Sketch(BLOCKS)
    for cell in [(0, 0), (1, 0), (5, 5)]:
        sketch.click(cell)
    with pytest.raises(Impossible):
        sketch.click((0, 9))
    assert [block["location"] for block in sketch.state] == [[4, 5], [5, 5]]
    assert BLOCKS[0]["location"] == [0, 0]


def test_an_empty_cell_adds_a_block_when_none_is_picked():
    sketch = Sketch(BLOCKS)
    for cell in [(0, 0), (0, 0), (3, 3)]:
        sketch.click(cell)
    sketch.change("color", "green")
    assert sketch.state == [*BLOCKS, {"name": "C", "color": "green", "shape": "cube", "location": [3, 3]}]
