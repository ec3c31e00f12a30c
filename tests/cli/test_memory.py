"""With little memory, a job that is too large is a clear error, and a map past a limit is refused by name."""
import base64
import json
import re
import resource
import subprocess
import zlib

from programs import BIN, command, last_json
from yard_case import YardTest

LIMIT_BYTES = 300 << 20


def tmx(layers):
    return f'<map width="1" height="1" tilewidth="1" tileheight="1">{layers}</map>'


def full_layer(width, height):
    cells = base64.b64encode(zlib.compress(b"\1\0\0\0" * (width * height), 1)).decode()
    return f'<layer width="{width}" height="{height}"><data encoding="base64" compression="zlib">{cells}</data></layer>'


class LittleMemory(YardTest):
    def setUp(self):
        super().setUp()
        if re.search(rb"__[at]san_init", (BIN / "tactus").read_bytes()):
            self.skipTest("a sanitizer reserves more addresses than any limit allows")

    def limited(self, *arguments, statuses=(2,)):
        done = subprocess.run(command("tactus", *arguments, "--json"), capture_output=True, text=True, timeout=240,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (LIMIT_BYTES, LIMIT_BYTES)))
        self.assertIn(done.returncode, statuses, done.stderr)
        return last_json(done.stdout)

    def huge(self, name):
        path = self.write(name, "")
        with path.open("wb") as file:
            file.truncate(LIMIT_BYTES + (100 << 20))
        return path

    def test_running_out_is_an_error_with_json(self):
        self.assertRegex(self.limited("inspect", self.huge("big.tmx"))["error"], "^out of memory")

    def test_a_runaway_spawner_that_the_game_allows(self):
        self.edit("players = 4", "max_objects = 1048576", "game.toml")
        self.edit("object Start {}", "object Start { var load: int[1000]; on spawn { spawn(Start, position) } }")
        self.assertRegex(self.limited("run", self.game, "--ticks", 3)["error"], "^out of memory")

    def test_on_any_thread_it_fails_only_that_test(self):
        self.huge("big.tmx")
        for number in range(4):
            self.write(f"yard/tests/{number}.scenario", "level ../../big.tmx\nwait 1\n")
        self.write("yard/tests/small.scenario", "wait 1\n")
        report = self.limited("test", self.game, "--jobs", 2, statuses=(1,))
        self.assertEqual([each["message"][:13] for each in report["failures"]], ["out of memory"] * 4)

    def test_more_jobs_than_there_is_room_for(self):
        for number in range(64):
            self.write(f"yard/tests/{number}.scenario", "wait soon\n")
        report = self.limited("test", self.game, "--jobs", 64, statuses=(1, 2))  # The threads' stacks may take it all.
        self.assertTrue(report.get("failed") == 64 or report["error"].startswith("out of memory"), report)

    def test_a_map_is_counted_before_it_is_stored(self):
        def level(layer):
            return {"identifier": "a", "pxWid": 1, "pxHei": 1, "layerInstances": [layer]}

        column = {"__identifier": "a", "__type": "IntGrid", "__gridSize": 1, "__cWid": 1, "__cHei": 65536,
                  "intGridCsv": [1] * 65536}
        outside = {**level(None), "layerInstances": None}
        for number in range(129):
            self.write(f"{number}.ldtkl", json.dumps(level(column)))
        levels = [{**outside, "externalRelPath": f"{number}.ldtkl"} for number in range(129)]
        for name, text, error in [
                ("thin.tmx", tmx(full_layer(1, 65536) * 129), "too many cells"),
                ("crowd.tmx", tmx("<objectgroup>" + "<object/>" * 1_000_001 + "</objectgroup>"), "too many objects"),
                ("thin.ldtk", json.dumps({"defs": {}, "levels": levels}), "too many cells")]:
            with self.subTest(name):
                self.assertIn(error, self.limited("inspect", self.write(name, text))["error"])
