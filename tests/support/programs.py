"""Runs the built programs for tests that use them as a person would."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TACTUS_BIN", ROOT / "build/release/bin"))
PLATFORMER = ROOT / "games/platformer"


def command(program, *arguments):
    return [str(BIN / program), *map(str, arguments)]


def last_json(text):
    return json.loads(text.strip().splitlines()[-1])


class ProgramTest(unittest.TestCase):
    """Gives each test a scratch folder, which is also its home for settings and caches."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="tactus-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.env = dict(os.environ)
        for kind in ("CONFIG", "CACHE", "DATA", "STATE"):
            self.env[f"XDG_{kind}_HOME"] = str(self.scratch / kind.lower())

    def run_program(self, program, *arguments, status=0):
        done = subprocess.run(command(program, *arguments), capture_output=True, text=True, errors="replace",
                              stdin=subprocess.DEVNULL, env=self.env, timeout=240)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def start(self, arguments, **options):
        """Starts a process that ends with the test at the latest."""
        process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                                   env=self.env, **options)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def start_server(self, *arguments, **options):
        """Returns a server on a free loopback port, and its address once it listens."""
        server = self.start(command("tactus-server", *arguments, "--port", 0, "--json"), **options)
        line = server.stdout.readline()
        self.assertRegex(line, r"^listening on 127\.0\.0\.1:\d+$")
        return server, line.split()[-1]
