"""The licences that a port's programs must carry, as one text."""
import re
from pathlib import Path

from sources import SOURCES

ROOT = Path(__file__).resolve().parent.parent

# Libraries that are taken from an installed Debian package, and that package.
IN_PLAYER = {"FlatBuffers": "libflatbuffers-dev", "JSON for Modern C++": "nlohmann-json3-dev", "stb": "libstb-dev",
             "toml++": "libtomlplusplus-dev", "UTF8-CPP": "libutfcpp-dev", "Unicode CLDR": "unicode-data"}
IN_TOOLS = {"CLI11": "libcli11-dev", "spdlog": "libspdlog-dev"}
FREETYPE_CREDIT = "Portions of this software are copyright The FreeType Project (www.freetype.org)."


def of_package(package: str) -> str:
    text = Path(f"/usr/share/doc/{package}/copyright").read_text(encoding="utf-8")
    if re.search(r"common-licenses/Apache-2\.0", text):  # It asks for a whole copy, which Debian keeps apart.
        text += "\n" + Path("/usr/share/common-licenses/Apache-2.0").read_text(encoding="utf-8")
    return text


def licences(sources: Path, runtime: dict[str, Path], for_tools: bool, for_web: bool) -> str:
    """`runtime` has the licence files of what the port's compiler links in by itself."""
    texts = {"Tactus": (ROOT / "LICENSE").read_text(encoding="utf-8")}
    for source in SOURCES:
        if (source.is_in_player or for_tools) and (source.is_in_web or not for_web):
            texts[source.title] = "\n".join((sources / source.package / name).read_text(encoding="utf-8")
                                            for name in source.licences)
    texts["FreeType"] = f"{FREETYPE_CREDIT}\n\n{texts['FreeType']}"
    packages = IN_PLAYER | IN_TOOLS if for_tools else IN_PLAYER
    texts |= {title: of_package(package) for title, package in packages.items()}
    texts |= {title: path.read_text(encoding="utf-8") for title, path in runtime.items()}
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in texts.items()) + "\n"
