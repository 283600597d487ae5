"""Static files as text to embed in a page that has no server."""

import re
from collections.abc import Iterable
from pathlib import Path

from web.http.files import WEB

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:class|function|const) (\w+))", re.MULTILINE)


def joined(paths: Iterable[str]) -> str:
    return "\n".join((WEB / path).read_text(encoding="utf-8") for path in paths)


def bundled(entry: str) -> str:
    """A module and all that it imports as one script, since a browser loads no module from a file.

    Each keeps a scope of its own. Imports must be named, on one line, not renamed and without cycles.
    """
    scripts: dict[Path, str] = {}

    def add(module: Path) -> None:
        source = module.read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            if (imported := (module.parent / relative).resolve()) not in scripts:
                add(imported)
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub("", source))
        scripts[module] = f"const {{ {names} }} = (() => {{\n{body}return {{ {names} }};\n}})();"

    add(WEB / entry)
    return "\n".join(['"use strict";', *scripts.values()])
