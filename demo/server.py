"""Starts the page on the store in HEARSAY_HOME, with Gradio's unsafe defaults turned off."""

import os
import sys

import gradio as gr

from demo.markup import STATIC
from demo.memory import MAX_UPLOAD
from demo.page import build_page
from demo.visitor import is_hosted
from engine.errors import InputError
from engine.home import default_store
from engine.store import Store
from engine.store.starter import load_starter

# System fonts: those of Gradio's themes may be fetched from the web.
THEME = gr.themes.Base(
    primary_hue="teal", neutral_hue="stone", font=["system-ui", "sans-serif"], font_mono=["monospace"]
).set(body_background_fill="#faf9f7", body_background_fill_dark="#131211")


def main() -> None:
    try:
        with Store(default_store()) as store:
            load_starter(store)
            serve(store)
    except InputError as error:
        sys.exit(f"error: {error}")


def serve(store: Store) -> None:
    host = os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1")
    hosted = is_hosted(host)
    styles = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
    build_page(store, hosted).launch(
        server_name=host,
        share=False,
        theme=THEME,
        head=f"<style>{styles}</style>",  # `css=` would rewrite the selectors and drop some rules
        favicon_path=STATIC / "logo.svg",
        footer_links=[],
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
        max_file_size=1 if hosted else MAX_UPLOAD,  # only the operator imports
        state_session_capacity=1000,
    )
