"""`make rehearse`: the last commit as a Space, as a wheel and from a git URL, in one clean environment.

Only pip reaches the network. The Hub and its sign-in are stand-ins, and every server binds loopback.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from eval.hosting.caller import Caller, problem
from eval.hosting.hub import hub
from eval.hosting.provider import provider, sign_in
from eval.hosting.server import serving

CHECKOUT = Path(__file__).parents[2]
NOBODY = 65534
FILM = b"Zelig,directed by,Woody Allen\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="one that a user other than root may run")
    python = parser.parse_args().python
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as folder:
        (scratch := Path(folder)).chmod(0o755)
        os.chdir(scratch)
        deploy(scratch / "app")
        build(python, scratch)
        run_as_space(scratch)
        run("venv/bin/pip", "wheel", "--quiet", "--no-deps", f"git+{CHECKOUT.as_uri()}")
        for source in (str(next(scratch.glob("hearsay-*.whl"))), f"git+{CHECKOUT.as_uri()}"):
            run_as_package(scratch, source)


def deploy(app: Path) -> None:
    with hub(app, calls=[]) as url:
        own = {"HF_ENDPOINT": url, "HF_TOKEN": "unused", "HF_HUB_DISABLE_XET": "1"}
        own |= {"HTTPS_PROXY": url, "HF_HOME": str(app.with_name("hf"))}
        run("make", "-C", CHECKOUT, "deploy", "SPACE=someone/hearsay", env=os.environ | own)
    check((app / "exports/zh/decoder.onnx").is_file(), "make deploy sends the files, models included")


def build(python: str, scratch: Path) -> None:
    """As the builder does: the front matter's Gradio, and requirements.txt with no other file in reach."""
    settings = next(yaml.safe_load_all((scratch / "app/README.md").read_text("utf-8")))
    run(python, "-m", "venv", "venv")
    (scratch / "requirements.txt").write_bytes((scratch / "app/requirements.txt").read_bytes())
    added = f"gradio[oauth,mcp]=={settings['sdk_version']}", "spaces"
    run("venv/bin/pip", "install", "--quiet", "-r", "requirements.txt", *added)


def run_as_space(scratch: Path) -> None:
    calls: list[str] = []
    command = scratch / "venv/bin/python", "app.py"
    user: dict[str, Any] = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
    with provider() as variables, hub(scratch / "unused", calls) as outside:
        variables |= {"SYSTEM": "spaces", "SPACE_ID": "someone/hearsay", "SPACE_HOST": "space.example"}
        variables |= {"HEARSAY_OPERATOR": "someone", "HEARSAY_SNAPSHOTS": writable(scratch / "bucket")}
        variables |= dict.fromkeys(("HF_ENDPOINT", "HTTP_PROXY", "HTTPS_PROXY"), outside)
        variables |= {"NO_PROXY": "127.0.0.1", "HEARSAY_HOME": "", "XDG_DATA_HOME": ""}

        def start(disk: str) -> Any:
            return serving(variables | {"HOME": writable(scratch / disk)}, command, cwd="app", **user)

        with start("first disk") as server:
            check_skills(guest := Caller(server.url))
            check(guest.post("ask", "Hello", "someone").status_code == 400, "a name cannot be typed")
            check("Only the operator" in guest.bring("film.csv", FILM, "everyone"), "a guest cannot import")
            sign_in((operator := Caller(server.url)).http, "someone")
            check(not problem(operator.bring("film.csv", FILM, "everyone")), "the operator imports")
            guest.ask("I live in Oslo")
        with start("second disk") as server:
            guest.http = Caller(server.url).http
            check(
                guest.ask("Who directed Zelig?")["answers"] == ["Woody Allen"], "a restart keeps the import"
            )
            check(guest.ask("Where do I live?")["answers"] == ["Oslo"], "and the guest's memory")
    check(not calls, f"the server made no outside request: {calls}")


def run_as_package(scratch: Path, source: str) -> None:
    run("venv/bin/pip", "uninstall", "--quiet", "--yes", "hearsay")
    run("venv/bin/pip", "install", "--quiet", source)
    before, home = installed(scratch / "venv"), {"HEARSAY_HOME": str(scratch / "home")}
    with serving(home, [scratch / "venv/bin/hearsay"]) as server:
        check_skills(Caller(server.url))
    run("venv/bin/python", "-m", "eval", env=os.environ | home, stdout=subprocess.DEVNULL)
    written = sorted(installed(scratch / "venv") - before)
    check(
        bool(before) and not written,
        f"from {source}, python -m eval runs, and nothing is written there: {written}",
    )


def check_skills(caller: Caller) -> None:
    check("Hearsay" in caller.http.get("/").text, "the page is served")
    for tab in ("chat", "ask", "commands", "feedback", "benchmarks"):
        check(not problem(caller.act(tab)), f"the {tab} tab opens")
    for language in ("en", "zh"):
        check(caller.chat(language=language)["kind"] == "reply", f"the {language} model replies")
    check(caller.command("add a block at (9, 9)")["kind"] == "done", "a command runs")


def installed(venv: Path) -> set[tuple[Path, int]]:
    """Hearsay's files, with their times. Gradio writes type stubs into its own folder."""
    [packages] = venv.glob("lib/*/site-packages")
    paths = (path for name in ("demo", "engine", "eval", "exports") for path in (packages / name).rglob("*"))
    return {(path, path.stat().st_mtime_ns) for path in paths}


def writable(folder: Path) -> str:
    folder.mkdir()
    folder.chmod(0o777)
    return str(folder)


def run(*command: str | Path, **options: Any) -> None:
    subprocess.run(command, check=True, **options)


def check(holds: bool, claim: str) -> None:
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        sys.exit(1)


if __name__ == "__main__":
    main()
