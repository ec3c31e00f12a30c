"""Runs tactus-client as scripts do: with no display, for its pictures and exit statuses."""
import signal
import socket
import subprocess
import time

from PIL import Image, ImageChops
from programs import PLATFORMER, ProgramTest, command, last_json

MEADOW = PLATFORMER / "levels/meadow.tmx"


class CommandLine(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
            self.env.pop(name, None)

    def client(self, *arguments, status=0):
        return self.run_program("tactus-client", *arguments, status=status)

    def picture(self, *arguments, status=0):
        path = self.scratch / "shot.png"
        path.unlink(missing_ok=True)
        self.client(*arguments, "--screenshot", path, status=status)
        with Image.open(path) as image:
            return image.convert("RGB")

    def assert_alike(self, first, second, alike=True):
        self.assertEqual(ImageChops.difference(first, second).getbbox() is None, alike)

    def test_help_and_version(self):
        self.assertIn("Examples:", self.client("--help").stdout)
        self.assertRegex(self.client("--version").stdout, r"^tactus-client \d+\.\d+\.\d+\n$")

    def test_a_map_is_saved_whole_unless_a_size_is_given(self):
        self.assertEqual(self.picture("--view", MEADOW).size, (150 * 16, 50 * 16))
        self.assertEqual(self.picture("--view", MEADOW, "--size", "200x100").size, (200, 100))

    def test_a_recorded_game_shows_again_at_any_tick(self):
        recording = self.scratch / "match.trp"
        small = ("--size", "480x270")
        self.client(PLATFORMER, "--bots", 1, "--record", recording, "--seconds", 1.5, "--platform", "offscreen")
        self.run_program("tactus", "replay", "verify", recording)
        early = self.picture("--replay", recording, "--tick", 20, *small)
        self.assert_alike(early, self.picture("--replay", recording, "--tick", 20, *small))
        self.assert_alike(early, self.picture("--replay", recording, *small), alike=False)
        self.assertIn("no tick 9999", self.client("--replay", recording, "--tick", 9999, status=2).stderr)

        whole = recording.read_bytes()
        recording.write_bytes(whole[:-40] + bytes(20) + whole[-20:])
        self.assertIn("match.trp", self.client("--replay", recording, "--seconds", 60, status=2).stderr)

    def test_a_seed_is_decimal_and_has_64_bits_as_in_tactus_run(self):
        recording = self.scratch / "match.trp"
        for seed in ("010", str(2**64 - 1)):
            recording.unlink(missing_ok=True)
            self.client(PLATFORMER, "--seed", seed, "--record", recording, "--seconds", 0, "--size", "8x8")
            described = last_json(self.run_program("tactus", "inspect", recording, "--json").stdout)
            self.assertEqual(described["seed"], int(seed))

    def test_closing_its_terminal_finishes_the_recording(self):
        recording = self.scratch / "match.trp"
        client = self.start(command("tactus-client", PLATFORMER, "--record", recording, "--seconds", 600),
                            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
        while not recording.exists() and client.poll() is None:
            time.sleep(0.01)
        client.send_signal(signal.SIGHUP)
        self.assertEqual(client.wait(60), 0)
        verdict = last_json(self.run_program("tactus", "replay", "verify", recording, "--json").stdout)
        self.assertFalse(verdict["truncated"])

    def test_a_range_is_exported_as_frames_or_through_ffmpeg(self):
        recording = self.scratch / "match.trp"
        self.run_program("tactus", "run", PLATFORMER, "--bots", 2, "--ticks", 60, "--record", recording)
        replay = ("--replay", recording, "--size", "240x135", "--tick", 40)
        self.client(*replay, "--to", 42, "--export", self.scratch / "frames")
        frames = sorted((self.scratch / "frames").iterdir())
        self.assertEqual([frame.name for frame in frames], ["0000040.png", "0000041.png", "0000042.png"])
        pictures = []
        for frame in frames:
            with Image.open(frame) as image:
                pictures.append(image.convert("RGB"))
        self.assert_alike(pictures[0], self.picture(*replay))
        self.assert_alike(pictures[0], self.picture(*replay, "--follow", 2), alike=False)
        self.assert_alike(pictures[0], pictures[2], alike=False)
        self.assertIn("40 to 60", self.client(*replay, "--to", 61, "--export", self.scratch, status=2).stderr)

        tools = self.scratch / "tools"
        tools.mkdir()
        self.env["PATH"] = str(tools)
        video = tools / "a clip.mp4"
        self.assertIn("needs ffmpeg", self.client(*replay, "--export", video, status=2).stderr)
        stand_in = tools / "ffmpeg"
        stand_in.write_text('#!/bin/sh\nfor last; do :; done\n/bin/cat > "${last#file:}"\nexit "$STATUS"\n')
        stand_in.chmod(0o700)
        self.env["STATUS"] = "1"
        self.assertIn("could not write", self.client(*replay, "--to", 42, "--export", video, status=2).stderr)
        self.assertEqual(list(tools.iterdir()), [stand_in])
        self.env["STATUS"] = "0"
        self.client(*replay, "--to", 42, "--export", video)
        samples = video.read_bytes()  # The last thing that ffmpeg is given: three ticks of 16-bit stereo.
        self.assertEqual(len(samples), 3 * 44100 // 60 * 4)
        self.assertTrue(any(samples), "the level's music")
        self.assertEqual(sorted(tools.iterdir()), [video, stand_in])
        video.unlink()
        self.client(*replay, "--to", 42, "--export", video, "--mute")
        self.assertTrue(video.read_bytes() == b"".join(picture.convert("RGBA").tobytes() for picture in pictures))

    def test_joining_needs_only_the_address_and_the_password(self):
        password = self.scratch / "password"
        password.write_text("sesame\n")
        _, address = self.start_server(PLATFORMER, "--password-file", password, stderr=subprocess.DEVNULL)
        self.assertIn("password", self.client("--connect", address, "--seconds", 1, status=1).stderr)
        picture = self.picture("--connect", address, "--password-file", password, "--size", "480x270")
        red, _, blue = picture.getpixel((240, 4))
        self.assertGreater(blue, max(red, 150), "the meadow's sky")

    def test_no_server_and_a_busy_port(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            self.assertIn(address, self.client(PLATFORMER, "--host", address, "--seconds", 0, status=2).stderr)
            self.assertIn(address, self.client("--connect", address, "--seconds", 0, status=1).stderr)

    def test_bad_input_is_one_message_that_names_it(self):
        text = self.scratch / "notes.txt"
        text.write_text("not a replay")
        for arguments, named in [
            ((self.scratch / "absent",), "absent"),
            (("--replay", text), "notes.txt"),
            (("--view", text), "notes.txt"),
            (("--view", MEADOW, "--level", "medow"), "did you mean 'meadow'"),
            (("--size", "8x8", "--screenshot", text / "shot.png"), "shot.png"),
            (("--platform", "offscreen"), "--seconds"),
            (("--size", "big"), "--size"),
        ]:
            with self.subTest(arguments):
                lines = self.client(*arguments, status=2).stderr.splitlines()
                self.assertEqual(len(lines), 1, lines)
                self.assertIn(named, lines[0])
