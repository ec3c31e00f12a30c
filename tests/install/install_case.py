"""Installs the build that is under test, and runs commands where parts of this machine cannot be seen."""
import re
import shlex
import subprocess
from pathlib import Path

from programs import BIN, ProgramTest

BUILD = BIN.parent
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
# FreeType and HarfBuzz, which links GLib, are not among them: `tactus export` reads and cuts font files with them.
GRAPHICS = re.compile(r"sdl|glfw|epoxy|libe?gl(?!ib)|imgui|fontconfig|libx11|wayland", re.IGNORECASE)
NAMESPACE = ["unshare", "--map-root-user", "--mount"]
# Some containers forbid it. The checks that do not need it then stand alone.
CAN_HIDE = subprocess.run([*NAMESPACE, "mount", "-t", "tmpfs", "none", "/mnt"], capture_output=True).returncode == 0


def hiding(paths):
    """The start of a command for which these folders and files are empty."""
    mounts = [["mount", *(["-t", "tmpfs", "none"] if Path(path).is_dir() else ["--bind", "/dev/null"]), str(path)]
              for path in paths]
    return [*NAMESPACE, "sh", "-ec", "; ".join([*map(shlex.join, mounts), 'exec "$@"']), "sh"] if CAN_HIDE else []


class InstallTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.confinement = []

    def call(self, *arguments, succeeds=True):
        done = subprocess.run([*self.confinement, *map(str, arguments)], cwd=self.scratch, env=self.env, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode == 0, succeeds, done.stdout[-6000:])
        return done.stdout

    def install(self):
        """Moves it afterwards, so that nothing can rely on the prefix that it was given."""
        self.call("cmake", "--install", BUILD, "--prefix", self.scratch / "staged")
        return (self.scratch / "staged").rename(self.scratch / "a prefix")

    def configure(self, source, build, *settings, succeeds=True):
        return self.call("cmake", "-G", "Ninja", "-S", source, "-B", build,
                         f"-DCMAKE_CXX_COMPILER={CACHE['CMAKE_CXX_COMPILER']}", *settings, succeeds=succeeds)

    def cut_graphics(self):
        """Hides the graphics packages from later commands. Returns the settings that keep CMake from them, too."""
        modules = self.scratch / "pkgconfig"
        modules.mkdir()
        for folder in self.call("pkg-config", "--variable=pc_path", "pkg-config").strip().split(":"):
            for module in Path(folder).glob("*.pc"):
                if not GRAPHICS.search(module.name) and not (modules / module.name).exists():
                    (modules / module.name).symlink_to(module)
        self.env["PKG_CONFIG_LIBDIR"] = str(modules)
        packages = [folder for folder in Path("/usr/lib").glob("*/cmake/*") if GRAPHICS.search(folder.name)]
        headers = [path for path in Path("/usr/include").iterdir() if GRAPHICS.search(path.name) or "GL" in path.name]
        libraries = {path.resolve() for path in Path("/usr/lib").glob("*/lib*")
                     if GRAPHICS.search(path.name) and path.is_file()}
        self.confinement = hiding([*packages, *headers, *libraries])
        return "-DCMAKE_IGNORE_PATH=" + ";".join(str(folder).replace("/usr", top, 1)
                                                 for folder in packages for top in ("/usr", ""))
