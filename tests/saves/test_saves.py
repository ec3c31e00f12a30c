"""Saves, through the real programs."""
import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

from programs import ROOT, ProgramTest, command, last_json

RELEASED = Path(__file__).parent / "released"
GAME = RELEASED / "game"


class SavesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save = self.scratch / "saves/slot.json"
        self.save.parent.mkdir()

    def scenario(self, *steps):
        path = self.scratch / "steps.scenario"
        path.write_text("\n".join(("players 0", *steps, "wait 2", "")))
        return path

    def play(self, game, *steps, flags=()):
        return self.run_program("tactus", "run", game, "--inputs", self.scenario(*steps), "--save", self.save, *flags)

    def put_players(self, count):
        players = {str(100 + index): {"bag": {"potion": 7}} for index in range(count)}
        self.save.write_text(json.dumps({"format": 2, "game": "Hoard", "players": players}))

    def players(self):
        return json.loads(self.save.read_text())["players"]

    def test_a_released_save_loads_whole_and_then_outlasts_a_new_member(self):
        shutil.copy(RELEASED / "format_1.json", self.save)
        said = self.play(GAME, "join 9").stderr
        self.assertIn("visit 3 at (1.5, -2) for sword: 10 potions, 2 swords, luck 1, pet hen, times [0, 6]", said)
        self.assertNotIn("slot.json", said)
        released, now = (json.loads(path.read_text()) for path in (RELEASED / "format_1.json", self.save))
        self.assertEqual(now["objects"], released["objects"])
        self.assertEqual(now["players"].keys(), released["players"].keys())

        patched = shutil.copytree(GAME, self.scratch / "patched")
        script = patched / "scripts/hoard.tac"
        script.write_text(script.read_text().replace("{ potion, key, sword }", "{ bomb, sword, potion, key }"))
        self.assertIn("5 potions, 1 swords, luck 0.75, pet hen, times [0, 3]", self.play(patched, "join 7").stderr)

    def test_released_replays_with_absent_players_verify(self):
        for name in ("absent_players.trp", "full_save.trp"):
            with self.subTest(name):
                self.run_program("tactus", "replay", "verify", RELEASED / name)

    def test_absent_players_change_neither_a_hash_nor_a_recording(self):
        outcomes = []
        for count in (10, 3000):
            self.put_players(count)
            recording = self.scratch / f"{count}.trp"
            done = self.play(GAME, "join 100", "send Earn", "wait 200", "leave", "wait 1", "join 101",
                             flags=("--record", recording, "--json"))
            self.run_program("tactus", "replay", "verify", recording)
            self.assertEqual(len(self.players()), count)
            outcomes.append((last_json(done.stdout)["hash"], recording.stat().st_size))
        self.assertEqual(outcomes[0], outcomes[1])

    def test_a_replay_has_the_players_who_joined_also_as_a_scenario_and_on_a_patched_game(self):
        game = shutil.copytree(GAME, self.scratch / "game")
        self.put_players(5)
        recording = game / "match.trp"
        self.play(game, "wait 3", "join 101", "send Earn", "wait 3", "leave", "wait 3", "join 101",
                  flags=("--record", recording))
        exported = self.scratch / "exported.scenario"
        self.run_program("tactus", "replay", "export", recording, "-o", exported)
        said = self.run_program("tactus", "run", game, "--inputs", exported).stderr
        self.assertRegex(said, r"(?s): 7 potions.*: 12 potions")

        (game / "scripts/a.tac").write_text("saved player var first = 0\n")
        self.run_program("tactus", "test", recording)

    def test_a_scenario_starts_from_a_save_of_more_players_than_a_world_holds(self):
        game = shutil.copytree(GAME, self.scratch / "game")
        (game / "scripts/a.tac").write_text("saved player var marks: int[4000]\n")
        players = {str(500 + index): {"marks": [index]} for index in range(70)}
        self.save.write_text(json.dumps({"format": 2, "game": "Hoard", "players": players}))
        steps = self.scenario("load saves/slot.json", "wait 1", "join 569", "wait 1",
                              "expect player.marks[0] == 69")
        self.run_program("tactus", "run", game, "--inputs", steps)
        copy = self.scratch / "copy.json"
        self.run_program("tactus", "run", game, "--inputs", steps, "--save", copy)
        self.assertEqual(len(json.loads(copy.read_text())["players"]), 70)

    def test_a_killed_host_leaves_its_progress_and_no_draft(self):
        game = shutil.copytree(GAME, self.scratch / "game")
        (game / "scripts/a.tac").write_text("saved world var ticks = 0\n")
        script = game / "scripts/hoard.tac"
        saving = "match {\nstate S { tick { ticks += 1; save_game() } }"
        script.write_text(script.read_text().replace("match {", saving))
        self.put_players(1000)
        host = self.start(command("tactus", "run", game, "--ticks", 10**9, "--save", self.save))
        journal = self.save.with_suffix(".json.journal")
        while not journal.exists() or journal.read_text().count("\n") < 2:
            self.assertIsNone(host.poll())
            time.sleep(0.01)
        host.kill()
        host.wait()
        self.run_program("tactus", "run", GAME, "--ticks", 1, "--save", self.save)
        self.assertGreater(json.loads(self.save.read_text())["world"]["ticks"], 0)
        self.assertEqual(sorted(path.name for path in self.save.parent.iterdir()), ["slot.json", "slot.json.previous"])

    def test_bots_never_enter_a_servers_save(self):
        game = shutil.copytree(GAME, self.scratch / "game")
        script = game / "scripts/hoard.tac"
        text = script.read_text().replace("visits += 1", "visits += 1; p.luck = 9")
        script.write_text(text.replace("erase_save()", ""))  # Its bots send commands at random.
        server, address = self.start_server(game, "--bots", 1, "--save", self.save, stderr=subprocess.DEVNULL)
        self.run_program("tactus", "bots", address, "--count", 2, "--seconds", 0.5)
        server.send_signal(signal.SIGTERM)
        self.assertEqual(server.wait(), 0)
        save = json.loads(self.save.read_text())
        self.assertEqual((save["world"]["visits"], save.get("players")), (3, None))

    def test_a_visitor_to_quest_erases_nobody_else(self):
        quest = ROOT / "games/quest"
        shutil.copy(quest / "tests/party.json", self.save)
        before = json.loads(self.save.read_text())
        self.play(quest, "join 999", "wait 2", "send NewGame", "wait 2", "leave", "join 6000", "wait 2", "send NewGame")
        del before["players"]["6000"]
        self.assertEqual(json.loads(self.save.read_text()), {**before, "carried": True})
