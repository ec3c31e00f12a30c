#!/usr/bin/python3
"""Checks that folders depend on each other in one direction, and that sim/ holds nothing that varies by machine."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Besides itself and base/, what each folder may include.
MAY_USE: dict[str, list[str]] = {
    "base": [],
    "os": [],
    "sim": [],
    "image": [],
    "render": ["image/"],
    "content": ["os/", "image/", "sim/"],
    "record": ["os/", "sim/", "content/"],
    "net": ["os/", "sim/", "content/"],
    "server": ["os/", "sim/", "content/", "record/", "net/"],
    "cli": ["os/", "sim/", "content/", "record/", "net/", "server/"],
    "client": ["os/", "sim/", "content/", "record/", "net/", "server/room/", "render/"],
}
GRAPHICS_HEADER = re.compile(r"SDL|GLFW/|epoxy/|GL/|EGL/|imgui")
SIM_HEADERS = {"algorithm", "array", "bit", "compare", "cstddef", "cstdint", "cstring", "limits", "memory", "numeric",
               "optional", "span", "string", "string_view", "tuple", "type_traits", "utility", "vector", "xxhash.h"}
SIM_BANS = {
    "floating point": re.compile(r"\b(float|double)\b|(?<![\w.])(\d+\.\d*|\.\d+|\d+[eE][-+]?\d+\b)"),
    "a type whose size varies by platform": re.compile(r"\b(long|wchar_t|sizeof)\b"),
    "a mutable global": re.compile(r"\bthread_local\b|^\s*(static|inline) (?!.*\bconst(expr)?\b)[^(]*[=;{]"),
}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')
COMMENT_OR_LITERAL = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def include_problem(folder: str, header: str, is_system: bool) -> str | None:
    if ".." in header.split("/"):
        return f"include {header} by its path from the root"
    if header.split("/")[0] in MAY_USE:
        if header.startswith("os/posix/") and folder != "os":
            return f"only os/ may use {header}"
        if not header.startswith((f"{folder}/", "base/", *MAY_USE[folder])):
            return f"{folder}/ may not use {header}"
    elif folder == "sim" and not (is_system and header in SIM_HEADERS):
        return f"sim/ may not include {header}"
    elif folder not in ("render", "client") and GRAPHICS_HEADER.match(header):
        return f"{folder}/ runs headless, and may not include {header}"
    return None


def problems(folder: str, text: str) -> Iterator[tuple[int, str]]:
    code = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, (line, code_line) in enumerate(zip(text.split("\n"), code.split("\n")), 1):
        if include := INCLUDE.match(line):
            if problem := include_problem(folder, include[2], include[1] == "<"):
                yield number, problem
        elif folder == "sim":
            yield from ((number, f"{what} in sim/") for what, ban in SIM_BANS.items() if ban.search(code_line))


def main(root: Path) -> int:
    found = [f"{path.relative_to(root)}:{line}:1: {problem}"
             for folder in MAY_USE
             for path in sorted((root / folder).rglob("*")) if path.suffix in (".h", ".cpp")
             for line, problem in problems(folder, path.read_text(encoding="utf-8"))]
    print("\n".join(found) or "structure: clean")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent))
