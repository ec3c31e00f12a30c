"""What `cmake --install` leaves, used with the checkout out of reach."""
import re
import shutil

from install_case import BUILD, InstallTest, hiding
from PIL import Image
from programs import ROOT, last_json


class Installed(InstallTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.install()
        self.env["PATH"] = f"{self.prefix / 'bin'}:{self.env['PATH']}"
        self.examples = self.prefix / "share/doc/tactus/examples"
        shutil.copy(ROOT / "tools/headless_match.sh", self.scratch)
        self.confinement = hiding([BUILD, ROOT])

    def test_a_new_game_is_served_played_verified_and_drawn(self):
        self.call("tactus", "new", "mine", "--template", "platformer")
        self.call("tactus", "check", "mine")
        report = self.call("./headless_match.sh", self.prefix / "bin", "mine", "out")
        self.assertIn("2 players over UDP, 0 desyncs", report)
        with Image.open(self.scratch / re.search(r"^screenshot +(.+)$", report, re.MULTILINE)[1]) as picture:
            self.assertGreater(len(set(picture.getdata())), 8)

    def test_each_game_is_a_template_without_its_generator(self):
        games = sorted(manifest.parent.name for manifest in ROOT.glob("games/*/game.toml"))
        templates = self.prefix / "share/tactus/templates"
        self.assertEqual(sorted(manifest.parent.name for manifest in templates.glob("*/game.toml")), games)
        self.assertEqual(list(templates.rglob("*.py")), [])
        for game in games:
            self.call("tactus", "check", templates / game)

    def test_nothing_names_the_checkout(self):
        for file in [*self.prefix.glob("bin/*"), *self.prefix.rglob("*.cmake")]:
            self.assertFalse(re.search(re.escape(bytes(ROOT)) + rb"(?![\w/]*\.(h|cpp)\0)", file.read_bytes()), file)

    def test_the_examples_build_and_run(self):
        for example in ("headless", "scene"):
            self.configure(self.examples / example, example, f"-DCMAKE_PREFIX_PATH={self.prefix}")
            self.call("cmake", "--build", example)
        game = self.prefix / "share/tactus/templates/platformer"
        report = self.call("headless/headless", game)
        self.assertRegex(report, r"^Hero is at \d+, \d+\nhash [0-9a-f]{16}\n$")
        self.call("scene/scene", "scene.png")
        with Image.open(self.scratch / "scene.png") as picture:
            self.assertEqual(picture.getpixel((320, 300))[:3], (255, 160, 0))

    def test_each_library_links_alone_and_each_public_header_compiles_alone(self):
        headers = (ROOT / "cmake/install/public_headers.txt").read_text().split()
        libraries = [file.stem.removeprefix("libtactus_") for file in self.prefix.rglob("libtactus_*.a")]
        self.assertGreaterEqual(set(libraries), {"sim", "content", "record", "net", "room", "render", "platform"})
        project = self.scratch / "project"
        project.mkdir()
        for number, header in enumerate(headers):
            (project / f"{number}.cpp").write_text(f'#include "{header}"\n')
        (project / "main.cpp").write_text("int main() {}\n")
        (project / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.25)
            project(Each CXX)
            find_package(Tactus 0.1 REQUIRED)
            find_package(Tactus REQUIRED COMPONENTS sim)
            file(GLOB sources [0-9]*.cpp)
            add_library(headers OBJECT ${{sources}})
            target_link_libraries(headers Tactus::base)
            foreach(library {" ".join(libraries)})
                add_executable(${{library}} main.cpp)
                target_link_libraries(${{library}} $<LINK_LIBRARY:WHOLE_ARCHIVE,Tactus::${{library}}>)
            endforeach()""")
        self.configure(project, "each", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "each", "--parallel", 2)

        manual = (ROOT / "docs/embedding.md").read_text()
        listed = [f"{folder}{name}" for folder, names in re.findall(r"\| `([\w/]+/)` \| (.*) \|$", manual, re.MULTILINE)
                  for name in re.findall(r"`([\w/]+\.h)`", names)]
        self.assertCountEqual(listed, headers)

    def test_without_graphics_packages_only_the_graphics_libraries_are_lacking(self):
        settings = [self.cut_graphics(), f"-DCMAKE_PREFIX_PATH={self.prefix}"]
        self.configure(self.examples / "headless", "headless", *settings)
        refusal = self.configure(self.examples / "scene", "scene", *settings, succeeds=False)
        self.assertIn("needs the pkg-config module epoxy", " ".join(refusal.split()))
        game = self.prefix / "share/tactus/templates/platformer"
        self.assertGreater(last_json(self.call("tactus-server", game, "--port", 0, "--bots", 1, "--seconds", 0.5,
                                               "--json"))["ticks"], 0)
