#!/usr/bin/python3
"""Checks that folders depend on each other in one direction at every depth, that system calls are made in one place,
and that sim/ holds nothing that varies by machine."""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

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
    "cli": ["os/", "image/", "sim/", "content/", "record/", "net/", "server/"],
    "client": ["os/", "sim/", "content/", "record/", "net/", "server/room/", "render/"],
}
# What turns a maker's folder into a game. A player links none of it, so what a player links may not include it.
LOADING = ("content/script/", "content/import/", "content/load/", "content/game/load.h", "content/profile/",
           "client/maker/")
PLAYING = ("content/text/", "content/game/", "content/pack/", "content/save/", "content/compare/", "net/",
           "server/room/", "client/source/", "client/input/", "client/ui/", "client/present/", "client/app/",
           "client/player/", "client/web/")
MAKES_SYSTEM_CALLS = ("os/", "client/platform/")
SYSTEM_HEADER = re.compile(r"(sys|linux|netinet|net|arpa|emscripten)/|csignal$|(unistd|fcntl|poll|signal|spawn|"
                           r"dlfcn|netdb|ifaddrs|malloc|pthread|sched|dirent|pwd|termios|"
                           r"windows|winsock2|io|shlobj)\.h$")
GRAPHICS_HEADER = re.compile(r"SDL|GLFW/|epoxy/|GL/|GLES3/|EGL/|imgui")
SIM_HEADERS = {"algorithm", "array", "bit", "compare", "cstddef", "cstdint", "cstring", "limits", "map", "memory",
               "numeric", "optional", "span", "string", "string_view", "tuple", "type_traits", "utility", "vector",
               "xxhash.h"}
SIM_BANS = {
    "floating point": re.compile(r"\b(float|double)\b|(?<![\w.])(\d+\.\d*|\.\d+|\d+[eE][-+]?\d+\b)"),
    "a type whose size varies by platform": re.compile(r"\b(long|wchar_t|sizeof)\b"),
    "a mutable global": re.compile(r"\bthread_local\b|^\s*(static|inline) (?!.*\bconst(expr)?\b)[^(]*[=;{]"),
}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')
COMMENT_OR_LITERAL = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def include_problem(path: str, header: str, is_system: bool) -> str | None:
    folder = path.split("/")[0]
    if ".." in header.split("/"):
        return f"include {header} by its path from the root"
    if header.split("/")[0] in MAY_USE and header != "net/if.h":  # That one is the system's.
        if header.startswith("os/") and header.count("/") > 1 and folder != "os":
            return f"only os/ may use {header}"
        if not header.startswith((f"{folder}/", "base/", *MAY_USE[folder])):
            return f"{folder}/ may not use {header}"
        if path.startswith(PLAYING) and header.startswith(LOADING):
            return f"this is part of playing a pack, and may not use {header}"
    elif SYSTEM_HEADER.match(header) and not path.startswith(MAKES_SYSTEM_CALLS):
        return f"system calls belong in os/, so this may not include {header}"
    elif folder == "sim" and not (is_system and header in SIM_HEADERS):
        return f"sim/ may not include {header}"
    elif folder not in ("render", "client") and GRAPHICS_HEADER.match(header):
        return f"{folder}/ runs headless, and may not include {header}"
    return None


def problems(path: str, text: str) -> Iterator[tuple[int, str]]:
    code = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, (line, code_line) in enumerate(zip(text.split("\n"), code.split("\n")), 1):
        if include := INCLUDE.match(line):
            if problem := include_problem(path, include[2], include[1] == "<"):
                yield number, problem
        elif path.startswith("sim/"):
            yield from ((number, f"{what} in sim/") for what, ban in SIM_BANS.items() if ban.search(code_line))


def siblings(path: str, header: str) -> tuple[str, str] | None:
    """The two parts of one folder that an include leads between, if they differ.

    A part is a subfolder, or the files of one name; a subfolder and the files of its name are the same part.
    """
    user, used = (name.split(".")[0].split("/") for name in (path, header))
    for depth, (left, right) in enumerate(zip(user, used)):
        if left != right:
            return "/".join(user[:depth + 1]), "/".join(used[:depth + 1])
    return None


def circles(texts: dict[str, str]) -> Iterator[str]:
    """For each folder that includes lead out of and back into, the shortest such way."""
    uses: dict[str, dict[str, str]] = defaultdict(dict)  # For each part, the parts that it includes, and where first.
    for path, text in texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            include = INCLUDE.match(line)
            if include and include[2] in texts and (parts := siblings(path, include[2])):
                uses[parts[0]].setdefault(parts[1], f"{path}:{number}:1")
    for folder in sorted({str(parent) for path in texts for parent in PurePosixPath(path).parents}):
        ways, seen = [[folder]], set()
        for way in ways:
            if folder in uses[way[-1]]:
                places = [uses[user][used] for user, used in zip(way, [*way[1:], folder])]
                yield f"{places[0]}: {' uses '.join(way)} uses {folder} again, at {', '.join(places[1:])}"
                break
            ways += [[*way, part] for part in uses[way[-1]] if part not in seen]
            seen |= set(uses[way[-1]])


def main(root: Path) -> int:
    texts = {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
             for folder in MAY_USE for path in sorted((root / folder).rglob("*")) if path.suffix in (".h", ".cpp")}
    found = [f"{path}:{line}:1: {problem}" for path, text in texts.items() for line, problem in problems(path, text)]
    found += circles(texts)
    print("\n".join(found) or "structure: clean")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent))
