"""A suite run in a process of its own, at the lowest priority, with progress and a way to stop it.

The process gets an empty HEARSAY_HOME and none of the server's settings, so it cannot reach the users' store
or its snapshots.
"""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from engine.errors import InputError
from eval.datasets.sources import default_folder
from eval.progress import Progress
from eval.result import Result, keep, read, write
from eval.runner import run_suite
from eval.suite import Request

_LOWEST = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
_MARK = "progress:"
_SERVERS_OWN = re.compile("HEARSAY_(?!MIRROR)|GRADIO_|OAUTH_|SPACE_")


class Job:
    """Starts at once. When it is no longer `running` it has a `result` or an `error`, or was `cancelled`."""

    def __init__(self, suite: str, request: Request, kept: bool = True) -> None:
        """If `kept`, its result is written among the earlier runs."""
        self.suite, self.request, self._kept = suite, request, kept
        self.progress = Progress("starting")
        self.result: Result | None = None  # with all its examples
        self.error, self.cancelled = "", False
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        settings = {name: value for name, value in asdict(request).items() if name != "report"}
        self._process = psutil.Popen(
            [sys.executable, "-m", __name__, suite, json.dumps(settings, default=str), self._scratch.name],
            env=_environment(self._scratch.name),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._process.nice(_LOWEST)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def running(self) -> bool:
        return self._watcher.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._watcher.join(seconds)

    def cancel(self) -> None:
        self.cancelled = self.cancelled or self.running
        _stop(self._process)
        self.wait()

    def _watch(self) -> None:
        with self._scratch as scratch, self._process:
            said = "the benchmark's process was stopped"
            for line in self._process.stdout:
                if line.startswith(_MARK):
                    self.progress = Progress(*json.loads(line.removeprefix(_MARK)))
                elif line.strip():
                    said = line.strip()
            if self.cancelled:
                return
            if self._process.wait():
                self.error = said
                return
            self.result = read(Path(scratch, "result.json"))
        try:
            if self._kept:
                keep(self.result)
        except (InputError, OSError) as error:
            self.error = f"the result could not be kept: {error}"


def _environment(scratch: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not _SERVERS_OWN.match(name)}
    return inherited | {
        "HEARSAY_HOME": str(Path(scratch, "home")),
        "HEARSAY_DATA": str(default_folder()),
        "TMPDIR": scratch,  # so that a cancelled run leaves nothing behind
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "PYTHONUTF8": "1",
        "OMP_NUM_THREADS": "1",
    }


def _stop(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()


def _work(suite: str, settings: str, scratch: str) -> None:
    def leave_with_parent() -> None:
        os.read(0, 1)
        _stop(psutil.Process())

    def report(progress: Progress) -> None:
        print(f"\n{_MARK}{json.dumps(progress)}", flush=True)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    request = Request(**json.loads(settings), report=report)
    request.data = request.data and Path(request.data)
    try:
        write(run_suite(suite, request), Path(scratch, "result.json"))
    except (InputError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _work(*sys.argv[1:])
