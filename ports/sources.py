"""The libraries that the ports compile, from Debian's source packages."""
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HOST_SUITE = platform.freedesktop_os_release().get("VERSION_CODENAME", "")


@dataclass(frozen=True)
class Source:
    title: str
    package: str
    licences: tuple[str, ...]  # Within the package.
    suite: str = "bookworm"
    is_in_player: bool = True
    is_in_web: bool = True


SOURCES = (
    Source("SDL", "libsdl2", ("LICENSE.txt", "src/hidapi/LICENSE-bsd.txt", "src/video/yuv2rgb/LICENSE"), "trixie"),
    Source("SDL_mixer", "libsdl2-mixer", ("LICENSE.txt", "src/codecs/dr_libs/LICENSE")),
    Source("FreeType", "freetype", ("docs/FTL.TXT",)),
    Source("HarfBuzz", "harfbuzz", ("COPYING",)),
    Source("ICU", "icu", ("LICENSE",)),
    Source("libunibreak", "libunibreak", ("LICENCE",), "trixie"),
    Source("Dear ImGui", "imgui", ("LICENSE.txt",)),
    Source("ENet", "enet", ("LICENSE",), "trixie"),
    Source("{fmt}", "fmtlib", ("LICENSE.rst",)),
    Source("libogg", "libogg", ("COPYING",)),
    Source("libsodium", "libsodium", ("LICENSE",)),
    Source("libspng", "libspng", ("LICENSE",)),
    Source("QR Code generator", "qr-code-generator", ("debian/copyright",), "trixie"),
    Source("MiniUPnPc", "miniupnpc", ("LICENSE",), is_in_web=False),
    Source("utf8proc", "utf8proc", ("LICENSE.md",)),
    Source("xxHash", "xxhash", ("LICENSE",)),
    Source("zlib", "zlib", ("LICENSE",)),
    Source("Zstandard", "libzstd", ("LICENSE",), HOST_SUITE),  # Another version would compress a pack differently.
    Source("pugixml", "pugixml", ("LICENSE.md",), is_in_player=False),
    Source("cpp-httplib", "cpp-httplib", ("LICENSE",), is_in_player=False),
    Source("prometheus-cpp", "prometheus-cpp", ("LICENSE",), is_in_player=False),
)


def archive_entries() -> str:
    """The system's own Debian mirrors and keys, as entries for the sources of each suite that we take from."""
    targets = subprocess.run(["apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)", "Origin: Debian"],
                             stdout=subprocess.PIPE, text=True, check=True).stdout
    mirrors = dict(re.findall(r"^(Debian|Debian-Security) (\S+)$", targets, re.MULTILINE))
    if "Debian" not in mirrors:
        sys.exit("The ports' libraries come from Debian's source packages, and apt knows no Debian mirror here. "
                 "On Debian, run `apt-get update`; elsewhere, build the ports in a Debian container.")
    key = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
    return "".join(f"deb-src {key} {address} {suite}{'' if label == 'Debian' else '-security'} main\n"
                   for label, address in mirrors.items() for suite in sorted({source.suite for source in SOURCES}))


def unpack(source: Source, apt: list[str], work: Path, folder: Path) -> None:
    """Takes the suite's newest version that the mirror serves: it may list a security update that it does not have."""
    listed = subprocess.run(["apt-cache", *apt, "madison", source.package], stdout=subprocess.PIPE, text=True,
                            check=True).stdout
    for version in re.findall(rf"\| +(\S+) \| \S+ {source.suite}(?:-security)?/main Sources", listed):
        download = work / f"{source.package}-{version}"
        download.mkdir(exist_ok=True)
        command = ["apt-get", *apt, "-qq", "source", "--only-source", "--download-only", f"{source.package}={version}"]
        if subprocess.run(command, cwd=download, capture_output=True).returncode == 0:
            draft = folder / f"{source.package}.draft"
            shutil.rmtree(draft, ignore_errors=True)
            # apt has checked the archive's signature. The uploader's own would need the developers' keyring.
            subprocess.run(["dpkg-source", "-q", "--no-check", "--no-copy", "-x", next(download.glob("*.dsc")), draft],
                           check=True)
            draft.rename(folder / source.package)
            return
        print(f"{source.package} {version} could not be downloaded", file=sys.stderr)
    sys.exit(f"No version of Debian's source package {source.package} in {source.suite} could be downloaded.")


def fetch(folder: Path) -> None:
    """Unpacks each source that `folder` lacks, with an apt state of its own, so that the system's is untouched."""
    missing = [source for source in SOURCES if not (folder / source.package).is_dir()]
    if not missing:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        work.chmod(0o755)  # Run by root, apt downloads as a user of its own.
        (work / "sources.list").write_text(archive_entries())
        (work / "lists/partial").mkdir(parents=True)
        apt = [f"-oDir::Etc::SourceList={work}/sources.list", f"-oDir::Etc::SourceParts={work}/none",
               f"-oDir::State::Lists={work}/lists", f"-oDir::Cache={work}"]
        subprocess.run(["apt-get", *apt, "-qq", "update"], check=True)
        for source in missing:
            unpack(source, apt, work, folder)
