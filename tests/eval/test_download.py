"""Downloads, from a server on loopback that stands in as the mirror."""

import hashlib
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from engine import InputError
from eval import download
from eval.datasets.sources import SOURCES, source_of
from eval.runner import run_suite
from eval.suite import Request

GAME = '(example (context (string [[0],[2]])) (utterance "remove red") (targetValue (string [[0],[]])))'


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    root, asked = tmp_path / "mirror", []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    def place(name):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        return root / name

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HEARSAY_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield SimpleNamespace(place=place, asked=asked, data=tmp_path / "data")
        server.shutdown()


def test_a_suite_downloads_its_set_only_on_request_and_only_once(mirror):
    with zipfile.ZipFile(mirror.place(f"shrdlurn/{source_of('shrdlurn').downloads[0]}"), "w") as archive:
        archive.writestr("repository/logs/../../../ann.lisp", GAME)
        archive.writestr("repository/setup.py", "")
    with pytest.raises(InputError, match="--download"):
        run_suite("commands", Request("shrdlurn", mirror.data))
    assert not mirror.asked
    reports = []
    for _ in range(2):
        result = run_suite("commands", Request("shrdlurn", mirror.data, download=True, report=reports.append))
    assert result.rows[0].metrics["online_accuracy"] == 1
    assert len(mirror.asked) == 1
    assert [path.name for path in (mirror.data / "shrdlurn").iterdir()] == ["ann.lisp"]
    assert any(doing.startswith("downloading") and done == total > 0 for doing, done, total in reports)


def test_a_file_is_kept_only_if_its_checksum_is_right(mirror, monkeypatch, tmp_path):
    name = f"nlpcc2016/{source_of('nlpcc2016').files[0]}"
    mirror.place(name).write_text("questions")
    with pytest.raises(InputError, match=r"SHA256 hash .* does not match"):
        download.main(["nlpcc2016", "--data", str(mirror.data)])
    assert not [path for path in mirror.data.rglob("*") if path.is_file()]
    monkeypatch.setattr(download, "CHECKSUMS", tmp_path / "checksums.txt")
    download.CHECKSUMS.write_text(f"{hashlib.sha256(b'questions').hexdigest()}  {name}\n")
    download.main(["nlpcc2016", "--data", str(mirror.data)])
    assert (mirror.data / name).read_text() == "questions"


def test_a_broken_download_adds_nothing_and_goes_on_where_it_stopped(mirror):
    files = {
        "entity": "2\nann\t0\nbob\t1\n",
        "relation": "1\nknows\t0\n",
        "train": "1\n1 0 0\n",
        "valid": "0\n",
    }
    for name, text in files.items():
        mirror.place(f"nell-995/{name}2id.txt").write_text(text)
    fetch = partial(download.main, ["nell-995", "--data", str(mirror.data)])
    with pytest.raises(InputError, match=r"could not download nell-995: 404.*by hand"):
        fetch()
    assert not source_of("nell-995").is_in(mirror.data)
    mirror.place("nell-995/test2id.txt").write_text("1\n0 1 0\n")
    (mirror.data / "nell-995").mkdir()
    (mirror.data / "nell-995/test.txt").write_text("my own")
    fetch()
    assert (mirror.data / "nell-995/train.txt").read_text() == "bob\tknows\tann\n"
    assert (mirror.data / "nell-995/test.txt").read_text() == "my own"
    assert len(mirror.asked) == 6


def test_every_checksum_is_of_a_file_that_is_downloaded():
    downloaded = {
        f"{source.folder}/{name}" for source in SOURCES for name in source.downloads or source.files
    }
    assert {line.split()[1] for line in download.CHECKSUMS.read_text().splitlines()} < downloaded
