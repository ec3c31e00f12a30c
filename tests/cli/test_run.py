"""check, pack, inspect and run."""
import json
import resource
import signal
import subprocess
import sys

from programs import BIN, PLATFORMER, ROOT, command
from yard_case import HOP, YardTest


class Usage(YardTest):
    def test_every_command_has_help_with_examples(self):
        replay = [f"replay {name}" for name in ("verify", "dump", "diff", "trim", "update", "export")]
        for words in ["", "check", "pack", "inspect", "run", "test", "explore", "builtins", "replay", *replay]:
            self.assertRegex(self.tactus(*words.split(), "--help").stdout, rf"Examples:\n  tactus {words}")
        self.assertRegex(self.tactus("--version").stdout, r"^tactus \d+\.\d+\.\d+\n$")

    def test_bad_usage_says_what_is_wrong(self):
        for arguments, message in [
                ([], "subcommand is required"),
                (["chekc", self.game], "did you mean 'check'?"),
                (["run", self.game, "--tiks", 5], "did you mean '--ticks'?"),
                (["run", self.game, "--ticks", -1], "--ticks: expected a number from 0"),
                (["run", self.game, "--bots", 5], "4 seats free"),
                (["run", self.game, "--level", "yrad"], "did you mean 'yard'?"),
                (["run", self.game, "--record", self.scratch], "ordinary file"),
                (["run", self.scratch / "nowhere"], "nowhere: no such folder"),
                (["check", self.scratch / "nowhere"], "nowhere: no such folder"),
                (["inspect", self.scratch / "none.trp"], "none.trp: cannot read"),
                (["replay", "verify", self.game / "game.toml"], "not a replay"),
                (["test", self.game, "--shard", "3/2"], "expected I/N")]:
            with self.subTest(arguments):
                done = self.tactus(*arguments, "--json", status=2) if arguments else self.tactus(status=2)
                self.assertIn(message, done.stderr)
                if arguments:
                    self.assertIn(message, json.loads(done.stdout)["error"])


class CheckAndPack(YardTest):
    def test_check_lists_every_error_with_its_place(self):
        self.assertEqual(self.json("check", self.game)["problems"], [])
        self.edit("goto Crouch", "goto Couch")
        self.edit("jumps += 1", "jmups += 1")
        self.assertRegex(self.tactus("check", self.game, status=1).stderr, r"yard\.tac:28:\d+: .*'Crouch'")
        self.assertEqual([problem["line"] for problem in self.json("check", self.game, status=1)["problems"]], [28, 39])
        self.assertIn("jmups", self.tactus("run", self.game, status=2).stderr)

    def test_a_pack_plays_as_its_folder_does(self):
        pack = self.scratch / "game.tpk"
        written = self.json("pack", PLATFORMER, "-o", pack)
        described = self.json("inspect", pack)
        self.assertEqual((described["kind"], described["logic_digest"]), ("pack", written["logic_digest"]))
        self.assertIn("Hero", described["types"])
        hashes = {self.json("run", game, "--bots", 2, "--ticks", 90)["hash"] for game in (PLATFORMER, pack)}
        self.assertEqual(len(hashes), 1)

    def test_inspect_tells_kinds_apart(self):
        self.assertEqual(self.json("inspect", self.game / "levels/yard.tmx")["kind"], "map")
        described = self.json("inspect", self.record("no-extension"))
        self.assertEqual((described["kind"], described["ticks"], described["truncated"]), ("replay", 100, False))


class Run(YardTest):
    def test_the_seed_alone_decides_the_match(self):
        first, again, other = (self.json("run", self.game, "--bots", 3, "--seed", seed) for seed in (5, 5, 6))
        self.assertEqual(first["hash"], again["hash"])
        self.assertNotEqual(first["hash"], other["hash"])
        self.assertRegex(first["hash"], r"^[0-9a-f]{16}$")
        self.assertEqual(first["ticks"], 600)
        self.assertEqual(self.json("run", self.game, "--ticks", 0)["objects"], 3)

    def test_watching_a_match_does_not_change_it(self):
        match = ["run", PLATFORMER, "--bots", 3, "--ticks", 120]
        watched = self.json(*match, "--sync-test", "--trace", self.scratch / "t", "--record", self.scratch / "r")
        self.assertEqual(watched["hash"], self.json(*match)["hash"])

    def test_a_trace_has_the_dump_of_every_tick(self):
        trace = self.scratch / "trace.jsonl"
        replay = self.record("hop.trp", HOP, "--trace", trace, "--keyframe-ticks", 30)
        lines = [json.loads(line) for line in trace.read_text().splitlines()]
        self.assertEqual([line["tick"] for line in lines], list(range(1, 101)))
        for tick in (1, 30, 44, 100):
            self.assertEqual(self.json("replay", "dump", replay, "--tick", tick), lines[tick - 1])
        hero = self.hero(lines[20])
        self.assertEqual((hero["state"], hero["y"], hero["variables"]["jumps"]), ("Jump", 123.5, 1))
        self.assertEqual(lines[-1]["players"][0]["variables"], {"coins": 1})

    def test_logs_are_printed_and_a_fault_fails(self):
        self.edit("jumps += 1", 'log "leaving at {x}"')
        inputs = self.write("hop.scenario", HOP)
        self.assertRegex(self.tactus("run", self.game, "--inputs", inputs).stderr, r"yard\.tac:39: leaving at 2\d\d")
        self.edit("vx = axis_x * 2", "assert now < 50")
        done = self.tactus("run", self.game, "--bots", 1, "--record", self.scratch / "fault.trp", status=1)
        self.assertEqual(done.stderr.count("yard.tac:27"), 3, done.stderr)
        self.assertIn("yard.tac:27", self.tactus("replay", "verify", self.scratch / "fault.trp").stderr)

    def test_a_full_disk_keeps_the_old_recording(self):
        replay = self.record()
        before = replay.read_bytes()
        done = subprocess.run(command("tactus", "run", self.game, "--bots", 4, "--ticks", 20000, "--record", replay),
                              capture_output=True, text=True, env=self.env,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)))
        self.assertEqual(done.returncode, 2)
        self.assertIn("hop.trp: cannot write: File too large", done.stderr)
        self.assertEqual(replay.read_bytes(), before)
        self.assertEqual(list(self.scratch.glob(".*")), [])

    def test_a_recording_outlives_an_interrupt_or_a_kill(self):
        for stop, is_truncated in ((signal.SIGINT, False), (signal.SIGKILL, True)):
            replay = self.scratch / f"{stop}.trp"
            run = self.start(command("tactus", "run", self.game, "--ticks", 10**9, "--record", replay,
                                     "--trace", "/dev/stdout"), stderr=subprocess.DEVNULL)
            for _ in range(70):
                run.stdout.readline()
            run.send_signal(stop)
            run.communicate()
            verdict = self.json("replay", "verify", replay)
            self.assertEqual(verdict["truncated"], is_truncated)
            self.assertGreaterEqual(verdict["ticks"], 60)


class Agent(YardTest):
    def converse(self, *requests):
        lines = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in requests)
        done = subprocess.run(command("tactus", "run", self.game, "--agent"), input=lines, capture_output=True,
                              text=True, env=self.env, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_restoring_gives_the_same_future(self):
        right = {"op": "step", "ticks": 40, "inputs": [{"player": 2, "hold": ["right"]}]}
        reset, saved, first, world, restored, second, _, forgotten = self.converse(
            {"op": "reset", "players": 2, "seed": 9}, {"op": "save"}, right, {"op": "observe"},
            {"op": "restore", "snapshot": 1}, right, {"op": "forget", "snapshot": 1}, {"op": "restore", "snapshot": 1})
        self.assertEqual((reset["buttons"], saved["snapshot"]), (["jump", "use"], 1))
        self.assertEqual([player["variables"]["coins"] for player in world["players"]], [0, 1])
        self.assertEqual((restored["hash"], first), (reset["hash"], second))
        self.assertFalse(forgotten["ok"])

    def test_a_bad_request_is_refused_and_changes_nothing(self):
        cases = {"not json": "expected a JSON object", '{"op": 3}': "must be a string",
                 '{"op": "fly"}': "must be reset",
                 '{"op": "step", "tick": 3}': "did you mean 'ticks'", '{"op": "step", "ticks": -1}': "whole number",
                 '{"op": "step", "inputs": [{"hold": ["jmup"]}]}': "did you mean 'jump'",
                 '{"op": "step", "inputs": [{"stick": [200, 0]}]}': "from -127 to 127",
                 '{"op": "step", "inputs": [{"player": 2}]}': "not in the match",
                 '{"op": "reset", "level": "moon"}': "no level 'moon'"}
        reset, *refusals, world = self.converse({"op": "reset"}, *cases, {"op": "observe"})
        for message, refusal in zip(cases.values(), refusals, strict=True):
            self.assertIn(message, refusal["error"])
        self.assertEqual(world["hash"], reset["hash"])

    def test_the_example_in_the_docs_runs(self):
        example = (ROOT / "docs/cli.md").read_text().split("```python\n")[1].split("```")[0]
        done = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True, cwd=ROOT, check=True,
                              env=self.env | {"PATH": str(BIN)})
        self.assertEqual(done.stdout, "left: 0 coins\nright: 6 coins\n")
