"""The page's frame: Gradio's tabs, an HTML panel in each, and the handler that runs their actions."""

import secrets
import threading
from typing import Any

import gradio as gr

from demo.api import add_endpoints
from demo.ask import AskTab
from demo.chat import ChatTab
from demo.commands import CommandsTab
from demo.feedback import FeedbackTab
from demo.header import Header
from demo.markup import STATIC, render
from demo.panel import Panel
from demo.visitor import Visitor, recognise
from engine.store import Store

TABS: tuple[type[Panel], ...] = (ChatTab, AskTab, CommandsTab, FeedbackTab)
MAX_PANELS = 50  # in one window


class Window:
    """One browser window's panels. Each profile has its own, so switching back resumes its conversations."""

    def __init__(self, store: Store) -> None:
        self._lock = threading.Lock()
        self._store = store
        self._panels: dict[object, Panel] = {}

    def act(self, kind: type[Panel], visitor: Visitor, sent: Any = None) -> tuple[Panel, str]:
        request = sent if isinstance(sent, dict) else {}
        with self._lock:
            panel = self._panel(kind, visitor)
            panel.act(request.get("action", "show"), request.get("arguments", {}))
            # The script learns that an action has finished by the HTML changing, so it always must.
            return panel, f"{panel.html()}<!--{secrets.token_hex(4)}-->"

    def _panel(self, kind: type[Panel], visitor: Visitor) -> Panel:
        key = kind, None if kind is Header else visitor.user
        self._panels[key] = panel = self._panels.pop(key, None) or kind(self._store, visitor)
        if len(self._panels) > MAX_PANELS:
            del self._panels[next(iter(self._panels))]
        panel.visitor = visitor
        return panel


def build_page(store: Store, hosted: bool) -> gr.Blocks:
    with gr.Blocks(title="Hearsay", analytics_enabled=False, fill_width=True) as page:
        session = gr.State({})  # copied for each window
        # The secret is no secret (Gradio publishes it), but must be fixed to outlive a restart.
        browser = gr.BrowserState({}, storage_key="hearsay", secret="hearsay")
        views: dict[type[Panel], gr.HTML] = {Header: _view(Header)}
        tabs = {}
        for kind in TABS:
            with gr.Tab(kind.title.en) as tabs[kind]:
                views[kind] = _view(kind)

        def listen(kind: type[Panel]) -> None:
            """A tab's action redraws that tab. The header's changes the visitor, and so redraws them all."""

            def handle(state: Any, remembered: Any, event: gr.EventData, request: gr.Request) -> Any:
                if not remembered and kind is not Header:
                    return gr.skip()  # a first visit: the header is about to make its guest token
                window = state.setdefault("window", Window(store))
                visitor = recognise(remembered, request.headers, hosted)
                panel, html = window.act(kind, visitor, event._data)
                updates: dict[object, object] = {views[kind]: html}
                if kind is Header:
                    updates[browser] = panel.visitor.remembered
                    for other in TABS:
                        _, updates[views[other]] = window.act(other, panel.visitor)
                        updates[tabs[other]] = gr.Tab(other.title(panel.visitor.language))
                return updates

            redrawn = [browser, *tabs.values(), *views.values()] if kind is Header else [views[kind]]
            gr.on(
                [views[kind].submit, page.load if kind is Header else tabs[kind].select],
                handle,
                inputs=[session, browser],
                outputs=redrawn,
                api_name=f"{kind.name}_panel",
                api_visibility="private",
                queue=False,  # a plain POST, as many at once as there are threads
                trigger_mode="multiple",
                show_progress="hidden",
            )

        for kind in views:
            listen(kind)
        add_endpoints(store, hosted)
    return page


def _view(kind: type[Panel]) -> gr.HTML:
    script = (STATIC / "panel.js").read_text(encoding="utf-8")
    loading = render("loading.html") if kind is not Header else ""
    return gr.HTML(loading, js_on_load=script, apply_default_css=False, elem_id=kind.name)
