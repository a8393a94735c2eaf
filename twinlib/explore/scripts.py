"""Join ES modules into one script.

Browsers refuse to load modules from ``file://``, and a widget's code must be a single text.
"""

import re
from pathlib import Path

IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]*)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|class|function\*?|async function) (\w+))", re.MULTILINE)
OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def join_modules(entry: Path) -> str:
    """Return a JavaScript expression that runs a module, and whose value is what it exports.

    Each module keeps a scope of its own and runs once, after those it imports. Modules may use
    ``import { a, b as c } from "./path.js";`` and ``export`` before a ``const``, a ``class`` or a
    ``function``. Any other form, and any circle of imports, is refused.
    """
    names: dict[Path, str] = {}
    parts: list[str] = []

    def add(path: Path, importers: tuple[Path, ...]) -> str:
        if path in importers:
            circle = " -> ".join(module.name for module in (*importers, path))
            raise ValueError(f"These modules import each other: {circle}.")
        if path in names:
            return names[path]

        def bind(found: re.Match[str]) -> str:
            module = add((path.parent / found[2]).resolve(), (*importers, path))
            return f"const {{{found[1].replace(' as ', ': ')}}} = {module};"

        source = path.read_text(encoding="utf-8")
        body = EXPORT.sub("", IMPORT.sub(bind, source))
        if other := OTHER.search(body):
            raise ValueError(f"{path.name} has an import or export that is not joined: {other[0]}")
        names[path] = f"module${len(names)}"
        exports = ", ".join(EXPORT.findall(source))
        parts.append(f"const {names[path]} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n")
        return names[path]

    last = add(entry.resolve(), ())
    return f'(() => {{\n"use strict";\n{"".join(parts)}return {last};\n}})()'
