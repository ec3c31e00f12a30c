"""Each port's compiler and libraries, installed or built in the user's cache when they are first needed."""
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import sources

PORTS = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tactus-ports"
SOURCES = CACHE / "sources"
# SDL loads these by name when it runs, and needs to see them to learn their names.
SDL_DRIVERS = ("X11", "Xext", "Xi", "Xfixes", "Xrandr", "Xcursor", "Xss", "asound")


@dataclass(frozen=True)
class Toolchain:
    port: str
    environment: dict[str, str]
    runtime_licences: dict[str, Path]

    def run(self, *command: str | Path) -> None:
        subprocess.run(command, env=self.environment, check=True)

    def configure(self, source: Path, build: Path, *options: str) -> None:
        # The web's download is what a player waits for.
        kind, flags = ("MinSizeRel", "-Os") if self.port == "web" else ("Release", "-O2")
        command: list[str | Path] = [
            "cmake", "-S", source, "-B", build, "-G", "Ninja", "-Wno-dev", "--no-warn-unused-cli",
            "--toolchain", PORTS / f"toolchains/{self.port}.cmake", f"-DCMAKE_BUILD_TYPE={kind}",
            *(f"-DCMAKE_{language}_FLAGS_{kind.upper()}={flags} -DNDEBUG" for language in ("C", "CXX")), *options]
        subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, check=True)

    def build(self, build: Path, *targets: str) -> None:
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        self.run("ninja", "-C", build, "-j", jobs, *targets)


@contextmanager
def making(folder: Path, recipe: str = "") -> Iterator[bool]:
    """Says whether `folder` has yet to be made by `recipe`. Anything else there is discarded; other runs wait."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        mark = folder / "complete"
        is_needed = not mark.exists() or mark.read_text() != recipe
        if is_needed:
            shutil.rmtree(folder, ignore_errors=True)
        yield is_needed
        mark.write_text(recipe)


def conda(*packages: str) -> Path:
    folder = CACHE / "-".join(packages).replace("=", "-")
    with making(folder) as is_needed:
        if is_needed and not shutil.which("micromamba"):
            sys.exit(f"This port needs conda-forge's {' and '.join(packages)}. Install micromamba, and run this again.")
        if is_needed:
            print(f"Installing {' and '.join(packages)} in {folder}", file=sys.stderr)
            subprocess.run(["micromamba", "create", "-q", "-y", "-p", folder, "--override-channels",
                            "-c", "conda-forge", *packages], check=True)
    return folder


def find_compiler(port: str) -> tuple[dict[str, str], dict[str, Path]]:
    """The environment that the port's compiler needs, and the licences of what it links in."""
    if port == "web":
        # Debian's Emscripten has no std::ranges, and the binaryen that comes with this one fails on an optimised link.
        root = conda("emscripten=4.0.9") / "lib/emscripten-4.0.9"
        binaryen = conda("binaryen=121")
        return ({"PORT_COMPILER": str(root), "EM_BINARYEN_ROOT": str(binaryen), "CCACHE_COMPILERTYPE": "clang"},
                {"Emscripten": root / "LICENSE", "musl": root / "system/lib/libc/musl/COPYRIGHT",
                 "libc++": root / "system/lib/libcxx/LICENSE.TXT"})
    if port == "linux":
        return {"PORT_COMPILER": str(conda("gxx_impl_linux-64=12", "sysroot_linux-64=2.28") / "bin")}, {}
    return {}, {"MinGW-w64": Path("/usr/share/doc/mingw-w64-common/copyright")}


def build_desktop_sdl(toolchain: Toolchain, prefix: Path) -> None:
    options = [f"-DSDL_{part}=OFF" for part in ("SHARED", "TEST", "RENDER", "VULKAN", "OPENGLES", "WERROR")]
    if toolchain.port == "linux":
        # The system's libc is too new, so the old one's headers come first, and the linker sees only the drivers.
        links = prefix / "work/drivers"
        links.mkdir(parents=True)
        for name in SDL_DRIVERS:
            (links / f"lib{name}.so").symlink_to(f"/usr/lib/x86_64-linux-gnu/lib{name}.so")
        shutil.copytree("/usr/include/X11", prefix / "include/X11")  # For SDL_syswm.h, which ImGui includes.
        old_headers = Path(toolchain.environment["PORT_COMPILER"]) / "../x86_64-conda-linux-gnu/sysroot/usr/include"
        options += ["-DPORT_SEES_SYSTEM=ON", "-DCMAKE_LIBRARY_ARCHITECTURE=x86_64-linux-gnu",
                    "-DCMAKE_LIBRARY_PATH=/usr/lib/x86_64-linux-gnu", "-DSDL_OPENGLES=ON", "-DSDL_SNDIO=OFF",
                    "-DSDL_LIBSAMPLERATE=OFF", f"-DCMAKE_C_FLAGS=-isystem {old_headers} -idirafter /usr/include "
                    f"-idirafter /usr/include/x86_64-linux-gnu -L{links} -Wl,--allow-shlib-undefined"]
    toolchain.configure(SOURCES / "libsdl2", prefix / "work/sdl", f"-DCMAKE_INSTALL_PREFIX={prefix}",
                        "-DCMAKE_INSTALL_LIBDIR=lib", "-DCMAKE_C_COMPILER_LAUNCHER=ccache", *options)
    toolchain.build(prefix / "work/sdl", "--quiet")
    subprocess.run(["cmake", "--install", prefix / "work/sdl"], stdout=subprocess.DEVNULL, check=True)


def prepare(port: str) -> Toolchain:
    variables, runtime_licences = find_compiler(port)
    prefix = CACHE / port
    toolchain = Toolchain(port, {**os.environ, **variables, "PORT_PREFIX": str(prefix)}, runtime_licences)
    recipes = [*sorted((PORTS / "libraries").iterdir()), PORTS / "toolchain.py", PORTS / "sources.py",
               PORTS / "toolchains/common.cmake", PORTS / f"toolchains/{port}.cmake"]
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in recipes)).hexdigest()
    with making(prefix, recipe) as is_needed:
        if is_needed:
            print(f"Building the libraries for {port} in {prefix}", file=sys.stderr)
            sources.fetch(SOURCES)
            if port != "web":
                build_desktop_sdl(toolchain, prefix)
            toolchain.configure(PORTS / "libraries", prefix / "work/rest", f"-DSOURCES={SOURCES}",
                                *(f"-DCMAKE_{language}_COMPILER_LAUNCHER=ccache" for language in ("C", "CXX")))
            toolchain.build(prefix / "work/rest", "--quiet")
            shutil.rmtree(prefix / "work")
    return toolchain
