"""What tactus-client writes, and what it leaves alone."""
import os
import resource
import shutil
import signal
import socket
import subprocess
import time

from PIL import Image
from programs import PLATFORMER, ProgramTest, command, last_json

MANOR = PLATFORMER.parent.parent / "tests/server/manor"
NAMESPACE = ["unshare", "--map-root-user", "--mount"]
SMALL = ("--size", "32x32")


class Files(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
            self.env.pop(name, None)

    def client(self, *arguments, status=0):
        return self.run_program("tactus-client", *arguments, status=status)

    def record(self, ticks):
        recording = self.scratch / "match.trp"
        self.run_program("tactus", "run", MANOR, "--bots", 1, "--ticks", ticks, "--record", recording)
        return recording

    def test_no_flag_replaces_another_kind_of_file_or_an_input(self):
        game = shutil.copytree(PLATFORMER, self.scratch / "game")
        recording = self.record(2)
        notes = self.scratch / "notes.mp4"
        notes.write_text("not a video")
        frame = self.scratch / "frames/0000001.png"
        frame.parent.mkdir()
        frame.write_text("not a picture")
        meadow = game / "levels/meadow.tmx"
        tiles = game / "levels/tilesets/keep.png"
        bare = shutil.copytree(game / "levels", self.scratch / "levels")
        bare_tiles = bare / "tilesets/meadow.png"
        for victim, arguments in [
            (notes, (game, "--screenshot", notes)),
            (notes, (game, "--seconds", 0, "--record", notes)),
            (notes, (MANOR, "--seconds", 0, "--save", notes)),
            (notes, ("--replay", recording, "--export", notes)),
            (frame, ("--replay", recording, "--export", frame.parent)),
            (recording, ("--replay", recording, "--screenshot", recording)),
            (meadow, ("--view", meadow, "--screenshot", meadow)),
            (tiles, ("--view", meadow, "--screenshot", tiles)),
            (tiles, (game, "--screenshot", tiles)),
            (bare_tiles, ("--view", bare / "meadow.tmx", "--screenshot", bare_tiles)),
        ]:
            with self.subTest(arguments):
                before = victim.read_bytes()
                self.assertIn(victim.name, self.client(*arguments, *SMALL, status=2).stderr)
                self.assertEqual(victim.read_bytes(), before)
        for _ in range(2):
            self.client(MANOR, *SMALL, "--screenshot", self.scratch / "shot.png")

    def test_a_flag_that_would_do_nothing_is_refused(self):
        for arguments in [("--level", "meadow"), (PLATFORMER, "--follow", 2), ("--players", 2), ("--net-loss", 5)]:
            self.assertIn("requires", self.client(*arguments, "--seconds", 0, status=2).stderr)

    def test_an_unattended_run_has_seed_1(self):
        recording = self.scratch / "match.trp"
        self.client(MANOR, *SMALL, "--record", recording, "--seconds", 0)
        self.assertEqual(last_json(self.run_program("tactus", "inspect", recording, "--json").stdout)["seed"], 1)

    def test_a_host_keeps_a_save_or_says_that_it_cannot(self):
        for name in ("HOME", "XDG_DATA_HOME"):
            self.env.pop(name, None)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            host = (MANOR, *SMALL, "--host", f"127.0.0.1:{probe.getsockname()[1]}", "--seconds", 0)
        self.assertIn("no folder for saved games", self.client(*host, status=2).stderr)
        self.client(*host, "--no-save")

    def test_the_draft_of_a_killed_export_goes_with_the_next(self):
        recording = self.record(20000)
        tools = self.scratch / "tools"
        tools.mkdir()
        (tools / "ffmpeg").write_text('#!/bin/sh\nfor last; do :; done\nexec /bin/cat > "${last#file:}"\n')
        (tools / "ffmpeg").chmod(0o700)
        self.env["PATH"] = f"{tools}{os.pathsep}{self.env['PATH']}"
        clips = self.scratch / "clips"
        clips.mkdir()
        export = ("--replay", recording, *SMALL, "--export", clips / "clip.MP4")
        for stop, status in [(signal.SIGINT, 2), (signal.SIGKILL, -signal.SIGKILL)]:
            client = self.start(command("tactus-client", *export), stderr=subprocess.DEVNULL)
            while client.poll() is None and not any(path.stat().st_size for path in clips.iterdir()):
                time.sleep(0.01)
            client.send_signal(stop)
            self.assertEqual(client.wait(60), status)
            self.assertFalse((clips / "clip.MP4").exists())
        self.client(*export, "--to", 1)
        self.assertEqual([path.name for path in clips.iterdir()], ["clip.MP4"])

    def test_a_recording_leaves_room_for_saves(self):
        if subprocess.run([*NAMESPACE, "true"], capture_output=True, check=False).returncode != 0:
            self.skipTest("this user cannot make a mount namespace")
        disk = self.scratch / "disk"
        disk.mkdir()
        script = """
            mount -t tmpfs -o size=4m disk "$DISK" || exit
            "$@" --record "$DISK/first.trp" 2> "$DISK.log" &
            until [ -e "$DISK/first.trp" ]; do sleep 0.02; done
            head -c 3400000 /dev/zero > "$DISK/other"
            until grep -q "recording has stopped" "$DISK.log"; do kill -0 $! || exit; sleep 0.02; done
            kill $!; wait $! || exit
            cp "$DISK/first.trp" "$DISK.trp"
            "$@" --record "$DISK/second.trp"
        """
        play = command("tactus-client", MANOR, *SMALL, "--seconds", 100000, "--save", disk / "save.json")
        ended = subprocess.run([*NAMESPACE, "timeout", "120", "sh", "-c", script, "sh", *play],
                               env={**self.env, "DISK": str(disk)}, capture_output=True, text=True, check=False)
        self.assertEqual(ended.returncode, 2, ended.stderr)
        self.assertIn("kept for saved games", ended.stderr)
        verdict = last_json(self.run_program("tactus", "replay", "verify", f"{disk}.trp", "--json").stdout)
        self.assertFalse(verdict["truncated"])

    def test_running_out_of_memory_is_an_error(self):
        def run_small(*arguments):
            limit = 200 << 20
            return subprocess.run(command("tactus-client", *arguments), env=self.env, capture_output=True, text=True,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)),
                                  check=False, timeout=120)

        if run_small("--version").returncode != 0:
            self.skipTest("a sanitizer needs more memory than the limit")
        Image.new("1", (8192, 8192)).save(self.scratch / "huge.png")
        (self.scratch / "huge.tmx").write_text(
            '<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">'
            '<imagelayer id="1" name="sky"><image source="huge.png"/></imagelayer></map>')
        ended = run_small("--view", self.scratch / "huge.tmx", "--screenshot", self.scratch / "shot.png")
        self.assertEqual(ended.returncode, 2, ended.stderr)
        self.assertIn("out of memory", ended.stderr)
