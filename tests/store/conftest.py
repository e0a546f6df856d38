import pytest

from engine import Store


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bot.duckdb"
