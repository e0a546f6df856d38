"""Files on their way to or from a browser. Each waits under a secret ticket, and not for long."""

import asyncio
import secrets
import shutil
import tempfile
import threading
import weakref
from pathlib import Path

from cachetools import TTLCache
from gradio_client.utils import strip_invalid_filename_characters
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from demo.hosting import rates
from demo.hosting.refusal import Refused
from demo.hosting.site import Caller
from engine.store import limits

OPERATORS_UPLOAD = 50_000_000  # bytes
MAX_WAITING = 32  # files, each way
PATIENCE = 300  # seconds


class Parcel:
    """A file in a folder of its own, which is deleted at the latest when nothing refers to this object."""

    def __init__(self, name: str) -> None:
        folder = tempfile.mkdtemp(prefix="hearsay-")
        self.discard = weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self.path = Path(folder, name)


class Shelf:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._parcels: TTLCache[str, Parcel] = TTLCache(MAX_WAITING, PATIENCE)

    def put(self, parcel: Parcel) -> str:
        with self._lock:
            self._parcels[ticket := secrets.token_hex()] = parcel
        return ticket

    def take(self, ticket: str) -> Parcel | None:
        with self._lock:
            return self._parcels.pop(ticket, None)

    def expire(self) -> None:
        with self._lock:
            self._parcels.expire()


uploads, downloads = Shelf(), Shelf()


def max_upload(caller: Caller) -> int:
    return OPERATORS_UPLOAD if caller.operator else limits.PRIVATE_FILE


async def _upload(request: Request) -> Response:
    """The body is the file. The gate has limited its size."""
    rates.count(request.state.caller, rates.FILES)
    name = strip_invalid_filename_characters(request.query_params.get("name", "")).strip(". ")
    try:
        parcel = Parcel(name or "upload")
        await _receive(request, parcel)
    except TimeoutError as error:
        raise Refused(408, f"the upload took over {PATIENCE} seconds") from error
    except OSError as error:
        raise Refused(507, f"the server cannot keep the file: {error.strerror}") from error
    return JSONResponse({"ticket": uploads.put(parcel)})


async def _receive(request: Request, parcel: Parcel) -> None:
    try:
        async with asyncio.timeout(PATIENCE):
            with parcel.path.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
    except BaseException:
        parcel.discard()
        raise


async def _download(request: Request) -> Response:
    if not (parcel := downloads.take(request.path_params["ticket"])):
        raise Refused(404, "this download has expired")
    afterwards = BackgroundTask(lambda: parcel.discard())  # also keeps it until then
    return FileResponse(parcel.path, filename=parcel.path.name, background=afterwards)


ROUTES = [Route("/upload", _upload, methods=["POST"]), Route("/download/{ticket}", _download)]
