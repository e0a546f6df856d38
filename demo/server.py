"""Runs the page and its API on the store in HEARSAY_HOME, until it is interrupted or told to stop."""

import logging
import os
import signal
import sys
import threading
import time

import gradio as gr
from starlette.middleware import Middleware

from demo.hosting import rates, transfers
from demo.hosting.gate import Gate
from demo.hosting.site import Site
from demo.hosting.upkeep import Upkeep
from demo.loading import warm
from demo.markup import STATIC
from demo.page import build_page
from engine.errors import InputError
from engine.home import default_store
from engine.store import Snapshots, Store
from engine.store.starter import load_starter

# System fonts: those of Gradio's themes may be fetched from the web.
THEME = gr.themes.Base(
    primary_hue="teal", neutral_hue="stone", font=["system-ui", "sans-serif"], font_mono=["monospace"]
).set(body_background_fill="#faf9f7", body_background_fill_dark="#131211")
DEFAULTS = {
    "FORWARDED_ALLOW_IPS": rates.PROXIES,
    # Even with analytics off, Gradio would summarise its last 10,000 calls after each new one.
    "GRADIO_ANALYTICS_MAX_EVENTS": "1",
    "GRADIO_ANALYTICS_CACHE_FREQUENCY": str(sys.maxsize),
}
log = logging.getLogger(__name__)
_stopping = threading.Event()


def main() -> None:
    # Told that it is on a Space, Gradio opens a port that accepts new code, and has browsers call the Hub.
    os.environ.pop("SYSTEM", None)
    for name, value in DEFAULTS.items():
        os.environ.setdefault(name, value)
    for request_to_stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request_to_stop, lambda *_: _stopping.set())  # so nothing is cut off half done
    try:
        serve(Site(os.environ))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


def serve(site: Site) -> None:
    snapshots = Snapshots(site.snapshots) if site.snapshots else None
    if snapshots:
        snapshots.restore(default_store())
    elif "SPACE_ID" in os.environ:
        log.warning("HEARSAY_SNAPSHOTS is not set: what is learned will be lost when the Space restarts.")
    with Store(default_store()) as store:
        load_starter(store)
        page = build_page(store)
        address = launch(page, site, store)
        with Upkeep(store, snapshots, page).every(site.upkeep_seconds):
            try:
                print(f"Hearsay is at {address}", flush=True)
                warm(store)
                while not _stopping.is_set():
                    time.sleep(0.2)
            finally:
                page.close(verbose=False)


def launch(page: gr.Blocks, site: Site, store: Store) -> str:
    """Starts serving, with Gradio's unsafe defaults turned off. Returns the address."""
    routes, middleware = [*transfers.ROUTES], [Middleware(Gate, site=site)]
    if site.provider:
        from demo.hosting.signin import SignIn  # slow to import

        sign_in = SignIn(site, store)
        routes, middleware = [*sign_in.routes, *routes], [sign_in.cookie, *middleware]
    styles = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
    _, address, _ = page.launch(
        server_name=site.host,
        app_kwargs={"routes": routes, "middleware": middleware},
        theme=THEME,
        head=f"<style>{styles}</style>",  # `css=` would rewrite the selectors and drop some rules
        favicon_path=STATIC / "logo.svg",
        footer_links=[],
        share=False,
        run_history=False,
        enable_monitoring=False,
        mcp_server=False,
        ssr_mode=False,
        num_workers=0,  # they would serve files past the gate
        state_session_capacity=100,  # Gradio's copies of what it last drew; ours are in Sessions
        prevent_thread_lock=True,
        quiet=True,
    )
    return address.rstrip("/")
