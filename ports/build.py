#!/usr/bin/python3
"""Builds the player of each given port into build/ports/players, and where the port has them, an archive of the three
programs into build/ports. `./run ports` first installs the Debian packages that this needs."""
import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from licences import licences
from toolchain import SOURCES, Toolchain, prepare

ROOT = Path(__file__).resolve().parent.parent
OUT = ROOT / "build/ports"
ARCHIVE_FORMATS = {"windows": "zip", "linux": "gztar"}


def install(toolchain: Toolchain, component: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run(["cmake", "--install", OUT / toolchain.port, "--component", component, "--prefix", folder],
                   stdout=subprocess.DEVNULL, check=True)
    text = licences(SOURCES, toolchain.runtime_licences, for_tools=component == "tools",
                    for_web=toolchain.port == "web")
    (folder / "LICENSES.txt").write_text(text, encoding="utf-8")
    if toolchain.port == "linux":  # The compiler names its own folder there.
        programs = [folder / "player"] if component == "player" else list((folder / "bin").iterdir())
        subprocess.run(["patchelf", "--remove-rpath", *programs], check=True)


def archive_tools(toolchain: Toolchain) -> None:
    """With every player that has been built, so that they can export for each."""
    folder = OUT / f"tactus-{toolchain.port}"
    install(toolchain, "tools", folder)
    shutil.copytree(OUT / "players", folder / "share/tactus/players")
    archive = shutil.make_archive(str(folder), ARCHIVE_FORMATS[toolchain.port], OUT, folder.name)
    print(f"{Path(archive).relative_to(ROOT)} holds the programs", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ports", nargs="+", choices=("web", *ARCHIVE_FORMATS))
    parser.add_argument("--target", action="append", help="build only this CMake target, and install nothing")
    arguments = parser.parse_args()
    toolchains = [prepare(port) for port in arguments.ports]
    for toolchain in toolchains:
        port = toolchain.port
        toolchain.configure(ROOT, OUT / port, "-DTACTUS_PRECOMPILE=ON", "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON",
                            f"-DTACTUS_PLAYER_ONLY={port not in ARCHIVE_FORMATS}")
        toolchain.build(OUT / port, *(arguments.target or ()))
        if not arguments.target:
            install(toolchain, "player", OUT / "players" / port)
    for toolchain in toolchains:
        if toolchain.port in ARCHIVE_FORMATS and not arguments.target:
            archive_tools(toolchain)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"ports: {failure.cmd[0]} failed")
