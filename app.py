"""Opens the page: `python app.py`."""

from demo.server import main

if __name__ == "__main__":
    main()
