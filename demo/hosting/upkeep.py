"""The chores that keep a server's data safe and its memory bounded, done every few minutes and at the end."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import gradio as gr

from demo.hosting import transfers
from demo.sessions import Sessions
from engine.store import Snapshots, Store

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, store: Store, snapshots: Snapshots | None, page: gr.Blocks) -> None:
        self._store, self._snapshots, self._page = store, snapshots, page
        self._unread: set[str] = set()

    @contextmanager
    def every(self, seconds: float) -> Iterator[None]:
        stopped = threading.Event()

        def repeat() -> None:
            self.run()  # a folder that cannot be written shows in the log at once
            while not stopped.wait(seconds):
                self.run()

        (thread := threading.Thread(target=repeat, name="upkeep")).start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()
            self.run()

    def run(self) -> None:
        for chore in (self._expire_guests, self._save, self._expire_files, self._drop_unread_results):
            try:
                chore()
            except Exception as error:  # a full bucket must stop neither the page nor the next round
                log.error("Upkeep failed: %s", error)

    def _expire_guests(self) -> None:
        self._store.shared(Sessions).drop(set(self._store.expire_guests()))

    def _save(self) -> None:
        if self._snapshots:
            self._snapshots.save(self._store)

    def _expire_files(self) -> None:
        transfers.uploads.expire()
        transfers.downloads.expire()

    def _drop_unread_results(self) -> None:
        """Gradio keeps for ever what a client queued and never fetched. Here it lasts one more round."""
        queue, earlier = self._page._queue, self._unread
        self._unread = set()
        for client, events in list(queue.pending_event_ids_session.items()):
            if events & earlier or client not in queue.pending_messages_per_session:
                queue.pending_event_ids_session.pop(client, None)
                queue.pending_messages_per_session.pop(client, None)
            self._unread |= set(events) - set(queue.event_ids_to_events)
