"""`python -m eval.download SET`: fetch a public set, check it, and lay it out in a data folder."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

import pooch

from engine.errors import InputError
from eval.datasets.sources import SOURCES, Source, default_folder
from eval.progress import Progress, Report, terminal_bar

CHECKSUMS = Path(__file__).parent / "datasets" / "checksums.txt"
_CHUNK = 2**16


def download(source: Source, data: Path, report: Report) -> None:
    """Files that are already there are left alone. Nothing is added unless all of the set arrived."""
    try:
        fetched = [_fetch(source, name, data, report) for name in source.downloads or source.files]
        with TemporaryDirectory(dir=data / ".downloads") as scratch:
            for name, content in _laid_out(source, fetched):
                Path(scratch, name).parent.mkdir(exist_ok=True)
                Path(scratch, name).write_bytes(content)
            _move_in(Path(scratch), data / source.folder)
    except (OSError, ValueError, LookupError, BadZipFile) as error:
        raise InputError(
            f"could not download {source.folder}: {error}. "
            f"To do it by hand, put its files from {source.link} in {data / source.folder}"
        ) from error


def _fetch(source: Source, name: str, data: Path, report: Report) -> Path:
    mirror, path = os.environ.get("HEARSAY_MIRROR"), f"{source.folder}/{name}"
    known = dict(line.split()[::-1] for line in CHECKSUMS.read_text().splitlines())
    pooch.get_logger().setLevel("WARNING")
    return Path(
        pooch.retrieve(
            f"{mirror.rstrip('/')}/{path}" if mirror else f"{source.address}/{name}",
            known.get(path),
            fname=Path(path).name,
            path=data / ".downloads" / Path(path).parent,
            downloader=pooch.HTTPDownloader(_Meter(f"downloading {path}", report), _CHUNK),
        )
    )


def _laid_out(source: Source, fetched: list[Path]) -> Iterator[tuple[str, bytes]]:
    if fetched[0].suffix == ".zip":
        yield from _unzipped(fetched[0], source.files)
    elif fetched[0].name == "entity2id.txt":
        yield from zip(source.files, _named(*fetched), strict=True)
    else:
        yield from zip(source.files, map(Path.read_bytes, fetched), strict=True)


def _unzipped(path: Path, patterns: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    with ZipFile(path) as archive:
        for pattern in patterns:
            members = [name for name in archive.namelist() if PurePosixPath(name).match(pattern)]
            if not members:
                raise InputError(f"{path} holds no {pattern}")
            yield from ((PurePosixPath(member).name, archive.read(member)) for member in members)


def _named(entities: Path, relations: Path, *splits: Path) -> Iterator[bytes]:
    """OpenKE's files start with a count, and give a fact as the numbers of its head, tail and relation."""

    def rows(path: Path) -> list[list[bytes]]:
        return [line.split() for line in path.read_bytes().splitlines()[1:] if line]

    entity, relation = ({number: name for name, number in rows(path)} for path in (entities, relations))
    for path in splits:
        yield b"".join(b"%s\t%s\t%s\n" % (entity[h], relation[r], entity[t]) for h, t, r in rows(path))


def _move_in(scratch: Path, folder: Path) -> None:
    for path in [path for path in scratch.rglob("*") if path.is_file()]:
        target = folder / path.relative_to(scratch)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, target)


@dataclass
class _Meter:
    """What pooch asks of a progress bar."""

    doing: str
    report: Report
    total: int = 0
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.report(Progress(self.doing, min(self.done, self.total or self.done), self.total))

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        pass


def main(argv: list[str] | None = None) -> None:
    sources = {source.folder: source for source in SOURCES}
    parser = argparse.ArgumentParser(prog="python -m eval.download", description="Fetch public data sets.")
    parser.add_argument("sets", nargs="+", choices=sources, metavar="SET", help=", ".join(sources))
    parser.add_argument("--data", type=Path, metavar="DIR", help="default: data in HEARSAY_HOME")
    given = parser.parse_args(argv)
    data = given.data or default_folder()
    for source in (sources[name] for name in given.sets):
        with terminal_bar() as report:
            download(source, data, report)
        print(f"{data / source.folder}: {source.credit}; licence: {source.licence}")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(f"error: {error}")
