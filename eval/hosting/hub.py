"""A stand-in for the Hugging Face Hub, on loopback: enough of it for `hf upload`, and a record of calls."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eval.hosting.standin import Handler, standing_in


@contextmanager
def hub(space: Path, calls: list[str]) -> Iterator[str]:
    """Gives its address. What is committed is written into `space`."""

    class Hub(Handler):
        def do_GET(self) -> None:
            calls.append(self.path)
            self.reply([] if "/tree/" in self.path else {})

        do_HEAD = do_CONNECT = do_GET  # it may also be named as the proxy for all other hosts

        def do_POST(self) -> None:
            calls.append(self.path)
            body = self.body()
            if "/preupload/" in self.path:
                mode = {"uploadMode": "regular", "shouldIgnore": False}
                return self.reply({"files": [file | mode for file in json.loads(body)["files"]]})
            for line in map(json.loads, body.splitlines() if "/commit/" in self.path else ()):
                if line["key"] == "file":
                    (path := space / line["value"]["path"]).parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(base64.b64decode(line["value"]["content"]))
            repository = f"{self.url}/spaces/someone/hearsay"
            return self.reply({"url": repository, "commitUrl": f"{repository}/commit/0", "commitOid": "0"})

    with standing_in(Hub) as url:
        yield url
