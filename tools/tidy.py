#!/usr/bin/python3
"""Lints the compiled files under the given paths (default: all), skipping what has been found clean before.

clang-tidy reads all of a folder's files as one, without precompiled headers, so it also finds a clash of file-local
names and a missing standard header. Each file that the build compiles in a unit must also compile alone.

A check is skipped while its command, its tool and the text of all that it reads are the same.
"""
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/quick"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tactus-tidy"
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
UNIT = re.compile(r"UnifiedSource-(.+)-\d+\.cpp")  # See cmake/Unity.cmake.
END = "the file has been read to its end"


@dataclass(frozen=True)
class Check:
    file: Path
    compiler: tuple[str, ...]  # With its flags.
    is_tidy: bool

    def command(self) -> list[str]:
        if self.is_tidy:
            return [*TIDY, str(self.file), "--", *self.compiler[1:]]
        return [*self.compiler, "-fsyntax-only", "-Wfatal-errors", "-include", str(self.file), "-x", "c++", "-"]

    def complaint(self) -> str:
        """A file that is compiled alone is followed by a fatal error, to spare it the instantiation of templates."""
        done = subprocess.run(self.command(), cwd=BUILD, capture_output=True, text=True, input=f"#error {END}\n")
        is_clean = done.returncode == 0 if self.is_tidy else f"fatal error: {END}" in done.stderr
        return "" if is_clean else done.stdout or done.stderr or f"{self.file}: status {done.returncode}"


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@functools.cache
def tool_digest() -> bytes:
    return subprocess.run([TIDY[0], "--version"], capture_output=True, check=True).stdout + digest(ROOT / ".clang-tidy")


def without_precompiled(compiler: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in compiler if word != "-include-pch" and not word.endswith(".pch"))


def list_checks(wanted: list[Path]) -> list[Check]:
    def is_wanted(file: Path) -> bool:
        return any(file.is_relative_to(path) for path in wanted)

    checks = []
    leaders = set()  # The first of a unit has been compiled with nothing before it.
    units: dict[tuple[Path, tuple[str, ...]], str] = defaultdict(str)
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        file, words = Path(entry["file"]), shlex.split(entry["command"])
        compiler = tuple(words[:words.index("-o")])
        if unit := UNIT.fullmatch(file.name):
            units[file.with_name(f"UnifiedSource-{unit[1]}.cpp"), compiler] += file.read_text()
            leaders.add(ROOT / file.read_text().split('"')[1])
        elif is_wanted(file) and file.name != "menus_pack.cpp":  # That is data, and may not have been built yet.
            checks.append(Check(file, without_precompiled(compiler), is_tidy=True))
    for (folder, compiler), text in units.items():
        files = [file for name in re.findall(r'#include "(.+)"', text) if is_wanted(file := ROOT / name)]
        if files:
            folder.write_text(text)
            checks.insert(0, Check(folder, without_precompiled(compiler), is_tidy=True))  # The longest go first.
            checks += [Check(file, compiler, is_tidy=False) for file in files if file not in leaders]
    return checks


def cache_key(check: Check) -> str:
    rule = subprocess.run([*check.compiler, "-M", check.file], cwd=BUILD, stdout=subprocess.PIPE, text=True,
                          check=True)
    key = hashlib.sha256(tool_digest() + shlex.join(check.command()).replace(str(ROOT), "").encode())
    for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]:
        key.update(digest(BUILD / name))
    return key.hexdigest()


def passes(check: Check) -> bool:
    marker = CACHE / cache_key(check)
    if marker.exists():
        return True
    if complaint := check.complaint():
        print(complaint, flush=True)
        return False
    marker.touch()
    return True


def main() -> int:
    checks = list_checks([Path(argument).resolve() for argument in sys.argv[1:]] or [ROOT])
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = sum(pool.map(passes, checks))
    print(f"clang-tidy: {passed} of {len(checks)} checks passed")
    return 0 if checks and passed == len(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
