"""Plays the platformer on a loopback server through real windows, on an X server of the test's own."""
import struct
import subprocess
import time

from PIL import ImageGrab
from programs import PLATFORMER, ProgramTest, command, last_json

PATIENCE_SECONDS = 100


class Window(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR", "XMODIFIERS"):
            self.env.pop(name, None)
        self.env["SDL_AUDIODRIVER"] = "dummy"
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"  # Xlib and Mesa keep memory in modules that they then unload.
        display = self.start(["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"],
                             stderr=subprocess.DEVNULL)
        self.addCleanup(display.wait)
        self.addCleanup(display.terminate)  # Unlike a kill, this lets it remove its socket.
        self.env["DISPLAY"] = ":" + display.stdout.readline().strip()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True, capture_output=True,
                              text=True, timeout=PATIENCE_SECONDS).stdout

    def wait_for(self, what, probe):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := probe()):
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.2)
        return found

    def hero_on_server(self):
        """The hero as of the last tick that the server has recorded, or None."""
        for recording in (self.scratch / "out").glob("*.trp"):
            done = subprocess.run(command("tactus", "replay", "dump", recording, "--json"), capture_output=True,
                                  text=True, timeout=PATIENCE_SECONDS)
            if done.returncode == 0:
                return next((each for each in last_json(done.stdout)["objects"] if each["type"] == "Hero"), None)
        return None

    def hero_is(self, test):
        return lambda: (hero := self.hero_on_server()) and test(hero)

    def picture_has_changed(self):
        seen = set()

        def probe():
            picture = ImageGrab.grab(xdisplay=self.env["DISPLAY"])
            if picture.getcolors(2) is None:  # It is not blank.
                seen.add(picture.tobytes())
            return len(seen) > 1
        return probe

    def play(self, platform):
        settings = self.scratch / "config/tactus/settings.toml"
        settings.parent.mkdir(parents=True)
        settings.write_text('[[binding]]\ngame = "Meadow Run"\ncontrol = "move left"\nkeys = "mouse_right"\n')
        server, address = self.start_server(PLATFORMER, "--record", self.scratch / "out", stderr=subprocess.DEVNULL)
        client = self.start(command("tactus-client", "--connect", address, "--platform", platform, "--size", "480x270",
                                    "--max-fps", 30, "--name", "Ada"))
        window = self.xdotool("search", "--sync", "--name", "Meadow Run").split()[0]
        self.xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, 240, 200)
        start = self.wait_for("the hero to join", self.hero_on_server)["x"]

        self.xdotool("mousedown", 3)
        self.wait_for("the mouse to move the hero left", self.hero_is(lambda hero: hero["x"] < start - 50))
        self.xdotool("mouseup", 3, "keydown", "Right")
        self.wait_for("the key to move the hero right", self.hero_is(lambda hero: hero["x"] > start + 50))
        self.xdotool("keyup", "Right")

        # The pause menu's last button, Quit, is at the bottom of the panel once Up has scrolled to it.
        self.xdotool("key", "Escape", "key", "Up", "mousemove", "--window", window, 240, 247)
        self.wait_for("a click on Quit", lambda: self.xdotool("click", 1) == "" and client.poll() is not None)
        self.assertEqual(client.returncode, 0)
        server.terminate()
        summary = last_json(server.communicate(timeout=PATIENCE_SECONDS)[0])
        self.assertEqual(summary["players_peak"], 1)

    def test_the_window_fits_the_display_and_prompts_name_the_layouts_keys(self):
        for name, text in {
            "game.toml": 'name = "Keys"\nview.size = [240, 135]\nbuttons.fire = "z"\nhud = [{ text = "{key:fire}" }]\n',
            "scripts/game.tac": "object Mark {}\n",
            "levels/room.tmx": '<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"/>',
        }.items():
            (self.scratch / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.scratch / "game" / name).write_text(text)

        def picture(layout):
            subprocess.run(["setxkbmap", layout], env=self.env, check=True, timeout=PATIENCE_SECONDS)
            self.run_program("tactus-client", self.scratch / "game", "--screenshot", self.scratch / "shot.png")
            return (self.scratch / "shot.png").read_bytes()

        german = picture("de")
        self.assertEqual(struct.unpack_from(">II", german, 16), (480, 270))
        manifest = self.scratch / "game/game.toml"
        self.assertNotEqual(picture("us"), german)
        manifest.write_text(manifest.read_text().replace('"z"', '"y"'))
        self.assertEqual(picture("us"), german)

    def test_a_first_join_asks_for_a_name_and_shortcuts_go_by_the_layouts_letters(self):
        subprocess.run(["setxkbmap", "fr"], env=self.env, check=True, timeout=PATIENCE_SECONDS)
        settings = self.scratch / "config/tactus/settings.toml"
        server, address = self.start_server(PLATFORMER, stderr=subprocess.DEVNULL)
        self.start(command("tactus-client", "--connect", address, "--size", "400x225", "--max-fps", 30))
        self.wait_for("the server to be remembered", settings.exists)
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Tactus").split()[0]
        self.xdotool("windowfocus", "--sync", window)
        self.wait_for("the field's caret to blink", self.picture_has_changed())
        self.xdotool("key", "--delay", 0, "End", "ctrl+a", "ctrl+x", "ctrl+v", "ctrl+v", "Return")  # In one frame.
        self.wait_for("the name to be saved", lambda: "asked_name = true" in settings.read_text())
        self.assertRegex(settings.read_text(), "name = .PlayerPlayer.\n")
        self.xdotool("search", "--sync", "--name", "Meadow Run")

    def test_sdl(self):
        self.play("sdl")

    def test_glfw(self):
        self.play("glfw")
