"""Puts the SDL2 and the GLFW window through the same checks, on an X server of the test's own."""
import os
import queue
import subprocess
import threading
import time

from programs import ROOT, ProgramTest

PROBE = os.environ.get("TACTUS_PROBE", ROOT / "build/release/tests/platform/platform-probe")
PATIENCE_SECONDS = 60


class WindowChecks:
    """The window is 320x240 and shows a world of 160x100 at twice its size, under a bar 20 high."""

    def open_window(self):
        # X would otherwise reset whenever its last client left.
        server = self.start(["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"],
                            stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)  # Unlike a kill, this lets it remove its socket.
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.probe = self.enterContext(subprocess.Popen([PROBE, self.platform], env=self.env, encoding="utf-8",
                                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line.strip()) for line in self.probe.stdout])
        reader.start()
        self.addCleanup(reader.join)
        self.addCleanup(self.probe.kill)
        self.expect("ready")
        self.window = self.xdotool("search", "--sync", "--name", "probe").split()[0]
        self.xdotool("windowfocus", "--sync", self.window)

    def setUp(self):
        super().setUp()
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR", "XMODIFIERS"):
            self.env.pop(name, None)
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"  # Xlib and Mesa keep memory in modules that they then unload.
        self.env["LC_ALL"] = "C.UTF-8"

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True, capture_output=True,
                              text=True, timeout=PATIENCE_SECONDS).stdout

    def point_at(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def expect(self, *wanted):
        """Waits for these lines in this order, and returns every line up to the last."""
        seen = []
        deadline = time.monotonic() + PATIENCE_SECONDS
        for line in wanted:
            while True:
                try:
                    seen.append(self.lines.get(timeout=max(deadline - time.monotonic(), 0)))
                except queue.Empty:
                    self.fail(f"never saw {line!r}; the last lines were {seen[-20:]}")
                if seen[-1] == line:
                    break
        return seen

    def order(self, command):
        print(command, file=self.probe.stdin, flush=True)
        return self.expect(f"done {command}")

    def expect_picture(self, description):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while f"picture {description}" not in (seen := self.order("look")):
            self.assertLess(time.monotonic(), deadline, seen)

    def test_without_a_display_it_says_so(self):
        done = subprocess.run([PROBE, self.platform], env=self.env, capture_output=True, text=True,
                              stdin=subprocess.DEVNULL, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, 2)
        self.assertIn("display", done.stdout.lower())

    def test_keys_text_and_mouse(self):
        self.open_window()
        keys = {"z": "z", "0": "0", "9": "9", "Up": "up", "Left": "left", "Return": "enter", "slash": "slash",
                "F12": "f12", "Delete": "delete", "KP_Enter": "keypad_enter", "Alt_L": "left_alt"}
        self.xdotool("key", *keys)
        self.expect(*(f"key {name} {state}" for name in keys.values() for state in ("down", "up")))
        self.xdotool("type", "Q")
        self.expect("key q down shift", "text Q")

        self.point_at(40, 60)
        self.expect("mouse 40 60")
        self.xdotool("mousedown", 1)
        self.expect("touch -1 began 20 20", "key mouse_left down")
        self.point_at(101, 80)
        self.expect("touch -1 moved 50.5 30")
        self.xdotool("mouseup", 1, "click", 3, "click", 5, "click", 7)
        self.expect("touch -1 ended 50.5 30", "key mouse_right down", "wheel 0 1", "wheel 1 0")

        self.xdotool("keydown", "w", "mousedown", 1)
        self.expect("key w down", "key mouse_left down")
        root = self.xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
        self.xdotool("windowfocus", root)
        seen = self.expect("unfocused")
        self.assertIn("key w up", seen)
        self.assertIn("touch -1 cancelled 50.5 30", seen)

        self.probe.stdin.close()
        self.assertEqual(self.probe.wait(PATIENCE_SECONDS), 0)

    def test_pictures_sizes_and_imgui(self):
        self.open_window()
        self.expect_picture("320 240 middle 10 120 230")
        self.order("resize")
        self.expect_picture("400 300 middle 10 120 230")

        self.order("imgui")
        self.point_at(30, 30)
        self.xdotool("mousemove_relative", 1, 1)  # ImGui's SDL backend notices only motion that a device makes.
        self.expect("imgui hovered")
        self.xdotool("click", 1)
        self.assertNotIn("key mouse_left down", self.expect("imgui clicked"))
        self.expect_picture("400 300 middle 10 120 230")

        self.xdotool("key", "F11")
        self.expect_picture("640 480 middle 10 120 230 full")

    def test_gamepads_come_and_go(self):
        self.open_window()
        for number in (0, 1):
            self.order("plug")
            self.expect(f"pad {number} in")
        self.order("push")
        self.expect("pad 0 left_y -1", "pad 0 x down")
        self.order("unplug")
        seen = self.expect("pad 0 out")
        self.assertIn("pad 0 x up", seen)
        self.assertIn("pad 0 left_y 0", seen)
        self.order("plug")
        self.expect("pad 0 in")


class Sdl(WindowChecks, ProgramTest):
    platform = "sdl"

    def test_fingers_are_touches(self):
        self.open_window()
        self.order("fingers")
        self.expect("touch 1 began 40 50", "touch 2 began 120 50")


class Glfw(WindowChecks, ProgramTest):
    platform = "glfw"
