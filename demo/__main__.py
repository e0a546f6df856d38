"""The `hearsay` command, also `python -m demo`."""

import argparse

from engine import __version__


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="hearsay",
        description="Serves Hearsay's page and API, by default at http://127.0.0.1:7860.",
        epilog="GRADIO_SERVER_PORT sets the port, and HEARSAY_HOME the folder of the store. "
        "For the terminal, see python -m engine; for the benchmarks, python -m eval.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    parser.parse_args()

    from demo import server

    server.main()


if __name__ == "__main__":
    main()
