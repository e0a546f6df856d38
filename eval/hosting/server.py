"""Starts the page as a process, on a free loopback port and with a scratch home."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.home import home

SETTINGS = ("HEARSAY_", "GRADIO_", "SPACE_", "OAUTH_", "OPENID_")  # a real server's must not be inherited


class Server(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(
    variables: Mapping[str, object] = {},
    command: Sequence[str | Path] = (sys.executable, "-m", "demo"),
    **options: Any,
) -> Iterator[Server]:
    """Gives the server once it listens, and stops it with SIGTERM. `options` go to `Popen`."""
    with TemporaryDirectory() as scratch:
        with suppress(FileNotFoundError):  # spares compiling again
            shutil.copytree(home() / "numba", Path(scratch, "numba"))
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        own = {"HEARSAY_HOME": scratch, "GRADIO_SERVER_PORT": free_port(), **variables}
        environment = inherited | {name: str(value) for name, value in own.items()}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True, **options
        ) as server:
            try:
                if not any("http://" in line for line in server.stdout or ()):
                    raise InputError("the server did not start; its message is above")
                yield Server(f"http://127.0.0.1:{own['GRADIO_SERVER_PORT']}", server.pid)
            finally:
                server.terminate()
        if server.returncode:
            raise InputError(f"the server ended with status {server.returncode}")
