from datetime import date
from functools import cache

import pytest

from engine import App, Commands, Store

load = cache(App.load)


@pytest.fixture
def store():
    with Store(":memory:") as store:
        yield store


@pytest.fixture
def talk(store):
    """Starts a conversation. Blocks begins with A, a blue cube at (2, 3); B, a red circle at (5, 5);
    C, a green triangle at (7, 2); and D, a red square at (4, 7)."""

    def start(app="blocks", user="ann", store=store, **options):
        return Commands(load(app), store, user, today=date(2027, 3, 1), **options)

    return start


@pytest.fixture
def write_app(tmp_path):
    def write(spec, module, name="app"):
        (tmp_path / f"{name}.yaml").write_text(spec, encoding="utf-8")
        (tmp_path / f"{name}.py").write_text(module, encoding="utf-8")
        return tmp_path / f"{name}.yaml"

    return write
