import json

import pytest

from engine import Chat, Store
from engine.cli import main
from engine.dialogue import models
from engine.training import adapt


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEARSAY_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)  # where no old validation file is at hand


def test_approved_feedback_changes_the_chats_wording_and_the_old_model_is_kept(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(adapt, "MAX_LOSS", 5)  # the check set has release years in the old wording
    path = tmp_path / "bot.duckdb"
    films = ["Alien", "Jaws", "Rocky", "Fargo", "Vertigo", "Heat", "Tron"]

    def second_turn(store, film):
        chat = Chat(store, "ann", (film, f"Studio {film[::-1].title()}"))
        chat.open()
        return chat, chat.say("ok").text

    with Store(path) as store:
        for year, film in enumerate(films, 1970):
            store.add(
                [
                    (film, "genre", "drama"),
                    (film, "release year", year),
                    (film, "owned by", f"Studio {film[::-1].title()}"),
                ]
            )
        for year, film in enumerate(films[:-1], 1970):
            second_turn(store, film)[0].correct(f"Cinemas premiered it in {year}.")
    with pytest.raises(SystemExit, match="no approved feedback"):
        main(["adapt", "--store", str(path)])
    with Store(path) as store:
        for feedback in store.feedback.all():
            store.feedback.approve(feedback.id)
    main(["adapt", "--store", str(path)])

    assert "en: now using" in capsys.readouterr().out
    assert models.versions("en") == ["shipped", models.active("en")]
    with Store(path) as store:
        assert second_turn(store, "Tron")[1] == "Cinemas premiered it in 1976."
        models.activate("en", "shipped")
        assert "premiered" not in second_turn(store, "Tron")[1]


def test_a_model_that_forgets_too_much_is_not_used(tmp_path, unseen, monkeypatch, capsys):
    monkeypatch.setattr(adapt, "MAX_LOSS", -100)
    monkeypatch.setattr(adapt, "_SHARES", (1.0,))
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, unseen)))
    main(["adapt", "mine.jsonl"])
    assert "zh: kept shipped" in capsys.readouterr().out
    assert models.versions("zh") == ["shipped"]
