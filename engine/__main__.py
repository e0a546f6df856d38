import sys

from engine.cli import main

# A pipe on Windows takes only the local code page, which may lack a name's letters.
sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
main()
