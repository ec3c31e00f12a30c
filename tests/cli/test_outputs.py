"""No flag that names an output replaces a file of another kind, an input, or another output."""
import json
import os
import subprocess

from programs import command
from yard_case import YardTest


class Outputs(YardTest):
    def setUp(self):
        super().setUp()
        self.replay = self.record()
        self.scenario = self.write("yard/tests/a.scenario", "wait 1\nexpect true\n")
        self.writers = [("pack", self.game, "-o"),
                        ("graph", self.game, "Hero", "-o"),
                        ("run", self.game, "--ticks", 2, "--record"),
                        ("run", self.game, "--ticks", 2, "--trace"),
                        ("replay", "trim", self.replay, "-o"),
                        ("replay", "export", self.replay, "-o"),
                        ("test", self.scenario, "--junit")]

    def refused(self, kept, *arguments):
        before = kept.read_bytes()
        error = self.json(*arguments, status=2)["error"]
        self.assertEqual(kept.read_bytes(), before)
        return error

    def test_each_replaces_its_own_kind_and_no_other(self):
        files = [self.write(f"file{number}", "") for number in range(len(self.writers))]
        for writer, file in zip(self.writers, files):
            self.tactus(*writer, file)
            self.tactus(*writer, file)
        for writer, file in zip(self.writers, files[1:] + files[:1]):
            with self.subTest(writer):
                self.assertIn("nothing is written", self.refused(file, *writer, file))
                self.refused(self.game / "game.toml", *writer, self.game / "game.toml")

    def test_an_input_is_known_by_any_link(self):
        (self.scratch / "soft").symlink_to(self.replay)
        os.link(self.replay, self.scratch / "hard")
        for name in (self.replay, self.scratch / "soft", self.scratch / "hard", self.game / ".." / self.replay.name):
            self.assertIn("reads that file", self.refused(self.replay, "replay", "trim", self.replay, "-o", name))
        pack = self.scratch / "yard.tpk"
        self.tactus("pack", self.game, "-o", pack)
        self.refused(pack, "pack", pack, "--no-art", "-o", pack)

    def test_two_outputs_cannot_share_a_file_that_is_yet_to_be(self):
        new, link = self.scratch / "new", self.scratch / "link"
        link.symlink_to("new")
        for flag in ("--trace", "--save"):
            error = self.json("run", self.game, "--record", new, flag, link, status=2)["error"]
            self.assertIn(f"{flag} names that file too", error)
            self.assertFalse(new.exists())

    def test_pipes_and_devices_are_written_to(self):
        lines = self.tactus("run", self.game, "--ticks", 2, "--trace", "/dev/stdout").stdout.splitlines()
        self.assertEqual([json.loads(line)["tick"] for line in lines[:2]], [1, 2])
        self.tactus("run", self.game, "--ticks", 2, "--trace", "/dev/null", "--record", "/dev/null")

    def test_standard_output_may_be_a_log_file(self):
        log = self.write("log", "earlier\n")
        with log.open("a") as output:
            subprocess.run(command("tactus", "run", self.game, "--ticks", 1, "--trace", "/dev/stdout", "--json"),
                           stdout=output, check=True)
        earlier, trace, result = log.read_text().splitlines()
        self.assertEqual((earlier, json.loads(trace)["tick"], json.loads(result)["ticks"]), ("earlier", 1, 1))

    def test_an_export_keeps_what_was_added_to_the_last_one(self):
        path = self.scratch / "bug.scenario"
        self.tactus("replay", "export", self.replay, "-o", path)
        path.write_text(path.read_text() + "expect grounded\n")
        self.assertIn("has been added to", self.refused(path, "replay", "export", self.replay, "-o", path))
        self.refused(self.scenario, "replay", "export", self.replay, "-o", self.scenario)

    def test_a_failure_leaves_its_replay_on_no_other_file(self):
        self.scenario.write_text("wait 1\nexpect false\n")
        test = self.record("yard/tests/a.trp")
        for path in (self.game, self.scenario):
            self.assertIn("holds tests", self.refused(test, "test", path, "--out", test.parent))
        notes = self.write("failures/a.trp", "notes")
        self.assertIn("is not a replay", self.tactus("test", self.scenario, "--out", notes.parent, status=1).stdout)
        self.assertEqual(notes.read_text(), "notes")
