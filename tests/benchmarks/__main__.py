"""`python -m tests.benchmarks [PART…]` prints the figures in docs/speed.md."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import HEADING

PARTS = (
    "engine",
    "length",
    "lists",
    "store",
    "keys",
    "load",
    "hall",
    "analysis",
    "review",
    "asking",
    "pairing",
)


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    print(*import_module("tests.benchmarks.engine").mixes(), sep="\n")
    print(f"\n{HEADING}")
    for part in parts or PARTS:
        with TemporaryDirectory() as folder:
            for row in import_module(f"tests.benchmarks.{part}").rows(Path(folder)):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
