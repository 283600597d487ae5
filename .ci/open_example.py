"""Serve from an installed wheel, outside the checkout, and open every example as a browser would."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen


def fetch(url: str) -> str:
    with urlopen(url, timeout=30) as response:
        return response.read().decode(errors="replace")


def main(scratch: str) -> None:
    command = [str(Path(sys.executable).with_name("afteraction")), "serve", "--port", "0"]
    environment = {"AFTERACTION_DATA": f"{scratch}/data", "PATH": os.environ["PATH"]}
    with subprocess.Popen(command, cwd=scratch, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            site = next(m[0] for line in server.stdout if (m := re.search(r"http://127\.0\.0\.1:\d+", line)))
            examples = set(re.findall(r"/games/example-[\w-]+", fetch(site)))
            assert examples, "The home page lists no example."
            for example in examples:
                page = fetch(f"{site}{example}/steps/5")
                assert "data-target" in page, f"{example} shows no board."
                for asset in re.findall(r'"(/static/[^"]+)"', page):
                    assert fetch(site + asset)
            # These need files that the wheel must carry: the manual, the fonts and the rules' phrasings.
            assert "PNG" in fetch(f"{site}/manual/replay.png")
            assert "PNG" in fetch(f"{site}/api{example}/steps/5/picture.png")
            assert "mortar" in fetch(f"{site}/api/rules/sabotage/ask?q=mortar+indoors")
        finally:
            server.terminate()
    print(f"Opened {len(examples)} examples from the wheel.")


if __name__ == "__main__":
    main(sys.argv[1])
