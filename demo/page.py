"""The page's frame: Gradio's tabs, an HTML panel in each, and the handlers that run their actions."""

import secrets
from typing import Any

import gradio as gr

from demo.api import add_endpoints
from demo.header import Header
from demo.loading import load
from demo.markup import STATIC, render
from demo.panel import Panel
from demo.sessions import Sessions
from demo.visitor import Visitor, recognise
from engine.store import Store
from engine.text.language import Phrase

# The tab "chat" is the class ChatTab in demo/chat.py, which is imported when it is first opened.
TABS = {
    "chat": Phrase("Chat", "聊天"),
    "ask": Phrase("Ask", "问答"),
    "commands": Phrase("Commands", "指令"),
    "feedback": Phrase("Feedback", "反馈"),
    "benchmarks": Phrase("Benchmarks", "测评"),
}


def act(store: Store, kind: type[Panel], visitor: Visitor, sent: Any = None) -> tuple[Panel, str]:
    """Runs the action that the browser sent on the visitor's panel, and draws it."""
    request = sent if isinstance(sent, dict) else {}
    with store.shared(Sessions).use(kind, visitor, shared=kind is Header) as panel:
        panel.visitor = visitor
        panel.act(request.get("action", "show"), request.get("arguments", {}))
        # The script learns that an action has finished by the HTML changing, so it always must.
        return panel, f"{panel.html()}<!--{secrets.token_hex(4)}-->"


def build_page(store: Store) -> gr.Blocks:
    loading = render("loading.html")

    def draw(name: str, visitor: Visitor, sent: Any = None) -> str:
        return act(store, load(f"demo.{name}:{name.title()}Tab"), visitor, sent)[1]

    def note_open(name: str, visitor: Visitor) -> None:
        with store.shared(Sessions).use(Header, visitor, shared=True) as header:
            header.open_tab = name

    def on_header(remembered: Any, event: gr.EventData, request: gr.Request) -> Any:
        """It may change who the visitor is, so the open tab is drawn again, and the others when opened."""
        header, html = act(store, Header, recognise(request, remembered), event._data)
        assert isinstance(header, Header)
        visitor, is_loading = header.visitor, not _is_action(event)
        if is_loading:
            header.open_tab = header.open_tab or next(iter(TABS))
        updates: dict[object, object] = {top: html, browser: visitor.remembered}
        for name, title in TABS.items():
            updates[tabs[name]] = gr.Tab(title(visitor.language))
            if header.open_tab in (name, ""):
                updates[views[name]] = draw(name, visitor)
            elif not is_loading:
                updates[views[name]] = loading
        return updates

    def listen(name: str) -> None:
        def on_tab(remembered: Any, event: gr.EventData, request: gr.Request) -> str:
            visitor = recognise(request, remembered)
            if not _is_action(event):
                note_open(name, visitor)
            return draw(name, visitor, event._data)

        _handle(name, [views[name].submit, tabs[name].select], on_tab, browser, views[name])

    with gr.Blocks(title="Hearsay", analytics_enabled=False, fill_width=True) as page:
        # The secret is no secret (Gradio publishes it), but must be fixed to outlive a restart.
        browser = gr.BrowserState({}, storage_key="hearsay", secret="hearsay")
        top, tabs, views = _view("header", ""), {}, {}
        for name, title in TABS.items():
            with gr.Tab(title.en) as tabs[name]:
                views[name] = _view(name, loading)
            listen(name)
        redrawn = [top, browser, *tabs.values(), *views.values()]
        _handle("header", [top.submit, page.load], on_header, browser, redrawn)
        add_endpoints(page, store)
    return page.queue(max_size=1000)  # gradio_client queues every call


def _view(name: str, html: str) -> gr.HTML:
    script = (STATIC / "panel.js").read_text(encoding="utf-8")
    return gr.HTML(html, js_on_load=script, apply_default_css=False, elem_id=name)


def _handle(name: str, events: list[Any], handler: Any, inputs: Any, outputs: Any) -> None:
    gr.on(
        events,
        handler,
        inputs,
        outputs,
        api_name=f"{name}_panel",
        api_visibility="private",
        queue=False,  # a plain POST, as many at once as there are threads
        trigger_mode="multiple",
        show_progress="hidden",
    ).failure(None, js=f"() => dispatchEvent(new Event('{name}-failed'))")  # for panel.js


def _is_action(event: gr.EventData) -> bool:
    """Or else the page was loaded, or a tab was opened."""
    return isinstance(event._data, dict) and "action" in event._data
