#!/usr/bin/python3
"""Runs clang-tidy on every compiled file under the given paths (default: all), skipping those already found clean.

A file counts as unchanged while its text, its headers' text, its flags, the checks and clang-tidy itself are the same.
"""
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/quick"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tactus-tidy"
TIDY = "clang-tidy-22"


@functools.cache
def digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


@functools.cache
def tidy_version() -> bytes:
    return subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout


def flags_of(entry: dict[str, str]) -> list[str]:
    """The compiler and its flags, less the files that it reads and writes."""
    words = shlex.split(entry["command"])
    return words[:words.index("-o")]


def cache_key(entry: dict[str, str]) -> str:
    rule = subprocess.run([*flags_of(entry), "-M", entry["file"]], cwd=entry["directory"], stdout=subprocess.PIPE,
                          text=True, check=True).stdout
    key = hashlib.sha256(tidy_version() + digest(str(ROOT / ".clang-tidy")))
    key.update(entry["command"].replace(str(ROOT), "").encode())
    for path in shlex.split(rule.replace("\\\n", " "))[1:]:
        key.update(digest(os.path.join(entry["directory"], path)))
    return key.hexdigest()


def files_of(entry: dict[str, str]) -> list[dict[str, str]]:
    """The entry for each source file of a unit (see cmake/Unity.cmake)."""
    unit = Path(entry["file"])
    if not unit.name.startswith("UnifiedSource"):
        return [entry]
    files = [str(ROOT / name) for name in re.findall(r'#include "(.+)"', unit.read_text())]
    return [entry | {"file": file, "command": entry["command"].replace(entry["file"], file)} for file in files]


def is_clean(entry: dict[str, str]) -> bool:
    marker = CACHE / cache_key(entry)
    if marker.exists():
        return True
    done = subprocess.run([TIDY, "--quiet", entry["file"], "--", *flags_of(entry)[1:]], cwd=entry["directory"],
                          capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    marker.touch()
    return True


def main() -> int:
    wanted = [Path(argument).resolve() for argument in sys.argv[1:]] or [ROOT]
    entries = [entry for unit in json.loads((BUILD / "compile_commands.json").read_text()) for entry in files_of(unit)
               if any(Path(entry["file"]).is_relative_to(path) for path in wanted)]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = sum(pool.map(is_clean, entries))
    print(f"clang-tidy: {clean} of {len(entries)} files clean")
    return 0 if entries and clean == len(entries) else 1


if __name__ == "__main__":
    sys.exit(main())
