"""The replay commands."""
import resource
import shutil
import subprocess
import time
from pathlib import Path

from programs import last_json
from yard_case import HOP, YardTest

FORMATS = Path(__file__).parent / "formats"


class Verify(YardTest):
    def difference(self, replay):
        verdict = self.json("replay", "verify", replay, "--game", self.game, status=1)
        self.assertEqual((verdict["ok"], verdict["cause"]), (False, "game"))
        return verdict["first_difference"]

    def test_reaches_the_hash_of_the_run_without_the_game(self):
        replay = self.scratch / "match.trp"
        run = self.json("run", self.game, "--bots", 4, "--ticks", 1000, "--record", replay)
        shutil.rmtree(self.game)
        self.assertEqual(self.json("replay", "verify", replay),
                         {"ok": True, "ticks": 1000, "first_tick": 0, "hash": run["hash"], "truncated": False,
                          "edited": False})

    def test_additions_and_new_orders_are_no_difference(self):
        replay = self.record()
        self.edit("object Start {}", "# A comment.\nobject Unused { var size = 2 }\nobject Start {}")
        self.edit("var jumps = 0", "var mood = 7\n    var jumps = 0")
        self.edit("player var coins", "world var score = 3\nplayer var lives = 3\nplayer var coins")
        self.edit("    state Walk {", "    start Walk\n    state Asleep {}\n    state Walk {")
        self.edit('jump = "z"\nuse = "x"', 'dash = "c"\nuse = "x"\njump = "z"', "game.toml")
        shutil.copy(self.game / "levels/yard.tmx", self.game / "levels/attic.tmx")
        self.assertTrue(self.json("replay", "verify", replay, "--game", self.game)["ok"])

    def test_a_higher_jump_is_named_by_tick_object_field_and_states(self):
        replay = self.record()
        self.edit("JUMP = 5", "JUMP = 6")
        found = self.difference(replay)
        self.assertEqual([found[key] for key in ("tick", "field", "expected", "actual", "actual_state")],
                         [21, "y", "123.5", "122.5", "Jump"])
        self.assertRegex(self.tactus("replay", "verify", replay, "--game", self.game, status=1).stdout,
                         r"tick 21: Hero#\w{8} y: expected 123.5 \(in Jump\), got 122.5 \(in Jump\)")

    def test_whatever_changes_or_vanishes_is_found(self):
        replay = self.record()
        script = self.game / "scripts/yard.tac"
        original = script.read_text()
        for old, new, owner, field, actual in [
                ("luck", "fortune", "Hero#", "luck", "(missing)"),
                ("Walk", "Stroll", "Hero#", "state", "Stroll"),
                ("destroy(coin)", "", "Coin#", "exists", "true"),
                ("+= coin.worth", "+= 2", "player 1", "coins", "2"),
                ("var worth = 1", "var worth = 5", "Coin#", "worth", "5")]:
            with self.subTest(old):
                script.write_text(original.replace(old, new))
                found = self.difference(replay)
                self.assertRegex(found["object"], f"^{owner}")
                self.assertEqual((found["field"], found["actual"]), (field, actual))

    def test_a_vanished_level_is_named(self):
        replay = self.record()
        (self.game / "levels/yard.tmx").rename(self.game / "levels/court.tmx")
        self.assertIn("level 'yard'", self.tactus("replay", "verify", replay, "--game", self.game, status=2).stderr)

    def test_a_file_cut_short_verifies_and_says_so(self):
        whole = self.record("long.trp", "wait 600").read_bytes()
        cut = self.write("cut.trp", whole[:-1000])
        verdict = self.json("replay", "verify", cut)
        self.assertEqual((verdict["ok"], verdict["truncated"]), (True, True))
        self.assertIn(verdict["ticks"], range(300, 600))
        self.assertIn("cut short", self.tactus("replay", "verify", cut).stdout)

    def test_damage_is_located_and_what_comes_before_can_be_saved(self):
        data = bytearray(self.record("long.trp", "wait 600").read_bytes())
        at = data.rindex(b"STEP") + 40
        data[at] ^= 1
        damaged = self.write("damaged.trp", bytes(data))
        self.assertRegex(self.tactus("replay", "verify", damaged, status=2).stderr,
                         rf"damaged: the STEP chunk at bytes {at - 40} to \d+ \(tick 600\)")
        self.tactus("replay", "trim", damaged, "--to", 540, "-o", self.scratch / "saved.trp")
        self.assertEqual(self.json("replay", "verify", self.scratch / "saved.trp")["ticks"], 540)

    def test_files_of_every_released_format_still_open(self):
        verdict = self.json("replay", "verify", FORMATS / "format-1.trp", "--game", FORMATS / "format-1.tpk")
        self.assertEqual((verdict["ticks"], verdict["first_tick"], verdict["truncated"]), (140, 10, False))


class ServerRecording(YardTest):
    def serve(self, seconds, **options):
        server, _ = self.start_server(self.game, "--bots", 2, "--record", self.scratch / "out", "--seconds", seconds,
                                      stderr=subprocess.PIPE, **options)
        self.addCleanup(server.stderr.close)
        return server, next((self.scratch / "out").glob("*.trp"))

    def test_it_verifies_after_the_server_is_killed(self):
        server, replay = self.serve(60)
        while b"STEP" not in replay.read_bytes() and server.poll() is None:
            time.sleep(0.1)
        server.kill()
        server.wait()
        verdict = self.json("replay", "verify", replay, "--game", self.game)
        self.assertTrue(verdict["truncated"])
        self.assertGreater(verdict["ticks"], 0)

    def test_a_full_disk_stops_it_and_not_the_match(self):
        room = self.record("start.trp", "wait 0").stat().st_size + 200  # Less than a second of hashes.
        server, replay = self.serve(2.5, restore_signals=False,
                                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        output, log = server.communicate()
        self.assertEqual((server.returncode, log.count("cannot write: File too large")), (1, 1), log)
        verdict = self.json("replay", "verify", replay)
        self.assertTrue(verdict["truncated"])
        self.assertGreater(last_json(output)["ticks"], verdict["ticks"] + 60)


class Edit(YardTest):
    def test_a_cut_plays_alone_and_on_a_changed_game(self):
        whole, cut = self.record(), self.scratch / "cut.trp"
        self.tactus("replay", "trim", whole, "--from", 15, "--to", 70, "-o", cut)
        expected = self.json("replay", "dump", whole, "--tick", 70)["hash"]
        whole.unlink()
        self.edit("var jumps = 0", "var mood = 7\n    var jumps = 0")
        verdict = self.json("replay", "verify", cut, "--game", self.game)
        self.assertEqual((verdict["first_tick"], verdict["ticks"], verdict["hash"]), (15, 55, expected))
        self.assertIn("expected 15 to 70", self.tactus("replay", "dump", cut, "--tick", 3, status=2).stderr)
        self.edit("JUMP = 5", "JUMP = 6")
        verdict = self.json("replay", "verify", cut, "--game", self.game, status=1)
        self.assertEqual(verdict["first_difference"]["tick"], 21)

    def test_a_bad_range_leaves_the_file_alone(self):
        replay, cut = self.record(), self.record("cut.trp")
        before = cut.read_bytes()
        for ticks in (["--to", 101], ["--from", 101], ["--from", 50, "--to", 40]):
            self.tactus("replay", "trim", replay, *ticks, "-o", cut, status=2)
        self.assertEqual(cut.read_bytes(), before)

    def test_diff_names_the_first_input_and_the_first_value(self):
        hop, again = self.record(), self.record("again.trp")
        self.assertTrue(self.json("replay", "diff", hop, again)["ok"])
        late = self.record("late.trp", HOP.replace("20", "30").replace("79", "69"))
        found = self.json("replay", "diff", hop, late, status=1)
        self.assertEqual([found["first_input_difference"][key] for key in ("tick", "expected", "actual")],
                         [21, "jump + stick 127 0", "stick 127 0"])
        self.assertEqual([found["first_difference"][key] for key in ("tick", "expected_state", "actual_state")],
                         [21, "Jump", "Walk"])
        found = self.json("replay", "diff", hop, self.record("longer.trp", HOP + "wait 5"), status=1)
        self.assertEqual((found["same_ticks"], found["ticks"], found["first_difference"]), (False, 100, None))

    def test_update_rerecords_every_file_and_says_which_changed(self):
        hop = self.record("all/hop.trp")
        self.record("all/stand.trp", "wait 30")
        self.tactus("replay", "trim", hop, "--from", 40, "-o", self.scratch / "all/cut.trp")
        before = hop.read_bytes()
        self.assertEqual(self.json("replay", "update", hop.parent)["unchanged"], 3)
        self.assertEqual(hop.read_bytes(), before)

        self.edit("JUMP = 5", "JUMP = 6")
        self.write("all/broken.trp", before[:20])
        report = self.json("replay", "update", hop.parent, status=1)
        self.assertEqual({Path(entry["path"]).stem: entry["status"] for entry in report["files"]},
                         {"broken": "failed", "cut": "changed", "hop": "changed", "stand": "refreshed"})
        self.assertTrue(self.json("replay", "diff", hop, self.record("new.trp"))["ok"])
        self.assertEqual(self.json("test", hop.parent, status=1)["passed"], 3)

    def test_exported_inputs_play_the_same_match(self):
        inputs = """seed 8\nplayers 2\nhold left down jump for 9\nplayer 2 stick 40 -3\nlook 1 2\nwait 9\nplayer 2 leave
                    aim -70000 5\nwait 4\nplayer 2 join 991\nenter yard\nplayer 2 hold up use\nwait 30"""
        replay, scenario = self.record("busy.trp", inputs, "--bots", 2, "--ticks", 500), self.scratch / "out.scenario"
        self.tactus("replay", "export", replay, "-o", scenario)
        self.assertEqual(self.json("run", self.game, "--inputs", scenario)["hash"],
                         self.json("replay", "verify", replay)["hash"])
        self.assertEqual(self.json("test", scenario)["passed"], 1)
