"""How soon the page is up, beside a process that only imports Gradio, and how soon it first replies."""

import subprocess
import sys
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from eval.hosting.caller import Caller
from eval.hosting.server import serving
from eval.suite import Request, Row
from eval.timings.measure import against


def run(request: Request) -> Iterator[Row]:
    _import_gradio()  # fills the disk cache, for both sides
    with TemporaryDirectory() as home:
        for name in ("page up, first run", "page up, later runs"):
            baseline, start = _import_gradio(), time.perf_counter()
            with serving({"HEARSAY_HOME": home}) as server:
                (caller := Caller(server.url)).http.get("/").raise_for_status()
                up = time.perf_counter() - start
                caller.act("chat")
                later = {
                    "over_baseline_seconds": up - baseline,
                    "first_reply_seconds": time.perf_counter() - start,
                }
            yield Row(name, against({"seconds": up}, baseline) | later)


def _import_gradio() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import gradio, os; os._exit(0)"], check=True)  # with no clean-up
    return time.perf_counter() - start
