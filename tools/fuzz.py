#!/usr/bin/python3
"""Runs tactus-fuzz from the project's own games and tests, and keeps what it learns in a folder for the next run."""
import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / "tests/fuzz/inputs"
MAX_BYTES = 64_000  # A longer seed is cut short, and tests/fuzz/rich packs to about 40,000.
MAX_TEXT_SEED_BYTES = 6000  # Longer ones are slow, and a mutation is lost in them.
LIMITS = [f"-max_len={MAX_BYTES}", "-mutate_depth=2", "-timeout=300", "-rss_limit_mb=4096", "-malloc_limit_mb=1024"]
# The parsers whose keywords each target is given.
WORDS = {
    "script": ["content/script", "sim/script/builtins", "sim/world"],
    "scenario": ["cli/scenario"],
    "map": ["content/import/map", "content/load/level"],
    "sheet": ["content/import/sheet"],
    "game": ["content/game"],
    "screens": ["content/game/screens", "content/game/wording"],
    "save": ["content/save"],
}
DOCS = {"tac": ["script"], "scenario": ["scenario"], "toml": ["game", "screens"], "json": ["save"]}
AWKWARD_WORDS = ["\n--- ", "2147483647", "-2147483648", "4294967295", "9223372036854775807", "65535", "1e308", "-1",
                 "0.00001", "nan", "../", "\x1b["]
MAPS = (".tmx", ".tmj", ".ldtk", ".world")


def bundle(folder: Path, files: list[Path]) -> bytes:
    return b"".join(b"\n--- %s\n%s" % (bytes(file.relative_to(folder)), file.read_bytes()) for file in files)


def seeds_in(target: str, folder: Path) -> Iterator[bytes]:
    """From a game's folder, or one that a test wrote."""
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.stat().st_size < MAX_BYTES)
    for file in files:
        text = file.read_bytes()
        is_map = file.suffix in MAPS or file.suffix == ".json" and b'"layers"' in text and b'"frames"' not in text
        is_sheet = file.suffix in (".json", ".toml", ".xml") and re.search(rb"\b(frames?(_size)?|SubTexture)\b", text)
        if (target, file.suffix) in (("script", ".tac"), ("scenario", ".scenario")):
            yield re.sub(rb'sheet "[^"]*"', b'sheet "sprites/hero.toml"', text)
        elif target == "save" and file.suffix == ".json" and b'"format"' in text and b'"game"' in text:
            yield re.sub(rb'"game": *"[^"]*"', b'"game": "Rich"', text)
        elif target == "screens" and file.parent.name in ("screens", "text"):
            yield text if file.parent.name == "screens" else bundle(file.parents[1], [file])
        elif target == "game" and file.name == "game.toml":
            yield text
            parts = [other for other in files if other != file and other.is_relative_to(file.parent)]
            yield text + bundle(file.parent, parts)
        elif target == "map" and is_map or target == "sheet" and is_sheet and file.name != "game.toml":
            wanted = [file]
            for naming in wanted:
                wanted += [other for other in files if other not in wanted
                           and (other.name.encode() in naming.read_bytes() or other.stem == naming.stem)]
            yield bundle(folder, wanted)


def text_seeds(target: str, folders: list[Path]) -> Iterator[bytes]:
    for folder in folders:
        yield from seeds_in(target, folder)
    if target == "script":
        for test in sorted(ROOT.glob("tests/content/script/*.cpp")):
            for text in re.findall(rb'R"\((.*?)\)"', test.read_bytes(), re.DOTALL):
                is_whole = re.search(rb"^\s*(object|match|bot) ", text, re.MULTILINE)
                yield text.replace(b"hero.json", b"hero.toml") if is_whole else b"object Main { on spawn {%s} }" % text
    for page in sorted(ROOT.glob("docs/*.md")):
        for language, text in re.findall(rb"```(\w+)\n(.*?)```", page.read_bytes(), re.DOTALL):
            if target in DOCS.get(language.decode(), ()):
                yield b'name = "Manual"\n' + text if target == "game" else text


def dictionary(target: str) -> str:
    words = set(AWKWARD_WORDS if target in WORDS else AWKWARD_WORDS[:1])
    for folder in WORDS.get(target, []):
        for source in (ROOT / folder).rglob("*.cpp"):
            words.update(re.findall(r'"(\w{2,30})"', source.read_text(encoding="utf-8")))
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in sorted(words))


def game_folders() -> list[Path]:
    return sorted(file.parent for top in ("games", "replays", "tests") for file in (ROOT / top).rglob("game.toml"))


def fuzz(program: Path, target: str, work: Path, flags: list[str], folders: list[Path], most_seeds: int | None) -> bool:
    """Prints one line of figures, and after a fault, the end of the log. The fault's input is left in `work`."""
    corpus = work / target
    corpus.mkdir(parents=True, exist_ok=True)
    log = work / f"{target}.log"
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as scratch:
        seeds = Path(scratch, "seeds")
        seeds.mkdir()
        found = sorted({seed for seed in text_seeds(target, folders) if len(seed) <= MAX_TEXT_SEED_BYTES},
                       key=lambda seed: (len(seed), seed))
        for number, seed in enumerate(found[:most_seeds]):
            (seeds / str(number)).write_bytes(seed)
        Path(scratch, "words").write_text(dictionary(target))
        command = [str(program), f"--target={target}"]
        games = [f"--game={file.parent}" for folder in folders if not folder.is_relative_to(ROOT / "games")
                 and not most_seeds for file in sorted(folder.rglob("game.toml"))]
        environment = {**os.environ, "TMPDIR": scratch, "UBSAN_OPTIONS": "print_stacktrace=1",
                       "ASAN_SYMBOLIZER_PATH": shutil.which("llvm-symbolizer") or ""}
        began, cpu_before = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        with log.open("w") as output:
            status = subprocess.call([*command, *games, f"--seeds={seeds}"], stderr=output, env=environment)
            status = status or subprocess.call(
                [*command, *LIMITS, *flags, f"-dict={scratch}/words", "-print_final_stats=1",
                 f"-artifact_prefix={work}/{target}-", corpus, seeds, *KEPT.glob(target)],
                stderr=output, env=environment)
    text = log.read_text(errors="replace")
    runs, got_in, edges = ((["0"] + re.findall(pattern, text))[-1]
                           for pattern in (r"executed_units: (\d+)", r"got_in: (\d+)", r" cov: (\d+)"))
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before
    is_clean = status == 0 and got_in != "0"
    if not is_clean:
        print(*text.splitlines()[-80:], sep="\n", file=sys.stderr)
    print(f"{target}: {'clean' if is_clean else 'FAILED'} after {time.monotonic() - began:.0f} s ({cpu:.0f} s of CPU): "
          f"{runs} inputs, {got_in} of them all the way in; {edges} edges", flush=True)
    return is_clean


def keep_tests_files(build: Path, folder: Path) -> None:
    """The importers' and the client's tests write many small maps, sheets and games."""
    folder.mkdir(parents=True)
    for tests in ("content/content_tests", "client/client_tests"):
        subprocess.run([build / "tests" / tests], env={**os.environ, "TACTUS_KEEP_TEST_FILES": str(folder)},
                       stdout=subprocess.DEVNULL, check=False)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", default="all", help="default: each in turn")
    parser.add_argument("seconds", nargs="?", type=int, default=600, help="of CPU for each target (default: 600)")
    parser.add_argument("--build", type=Path, default=ROOT / "build/sanitize", help="a build with TACTUS_FUZZ")
    parser.add_argument("--work", type=Path, default=ROOT / "out/fuzz", help="for inputs, logs and faults")
    parser.add_argument("--brief", action="store_true", help="the kept inputs, then a few mutations from a fixed seed")
    arguments = parser.parse_args()
    program = arguments.build / "bin/tactus-fuzz"
    targets = subprocess.run([program, "--list"], stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    if arguments.target not in ("all", *targets):
        parser.error(f"no target '{arguments.target}'; there are {', '.join(targets)}")
    folders = game_folders()
    if arguments.brief:
        flags = ["-seed=1", "-runs=400", "-reload=0"]
        arguments.work = arguments.build / "fuzzed-briefly"
        shutil.rmtree(arguments.work, ignore_errors=True)
    else:
        flags = [f"--cpu-seconds={arguments.seconds}"]
        if not (written := arguments.work / "written-by-tests").exists():
            keep_tests_files(arguments.build, written)
        folders += sorted(written.iterdir())
    clean = [fuzz(program, target, arguments.work, flags, folders, 40 if arguments.brief else None)
             for target in targets if arguments.target in ("all", target)]
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
