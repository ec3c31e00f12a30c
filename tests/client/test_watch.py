"""`tactus-client --watch`, while the game's files are edited."""
import subprocess

from programs import ProgramTest, command, last_json


class Watch(ProgramTest):
    def edit(self, file, old, new):
        """Saves as editors do, by replacing the file."""
        text = (self.game / file).read_text()
        self.assertIn(old, text)
        (self.game / ".saving").write_text(text.replace(old, new))
        (self.game / ".saving").replace(self.game / file)

    def hear(self, words):
        for line in self.client.stdout:
            if words in line:
                return line
        self.fail(f"the client ended without saying '{words}'")

    def dump(self, name, tick=None):
        report = last_json(self.run_program("tactus", "replay", "verify", self.scratch / name, "--json").stdout)
        at = report["first_tick"] + (report["ticks"] if tick is None else tick)
        dump = self.run_program("tactus", "replay", "dump", self.scratch / name, "--tick", at, "--json")
        return last_json(dump.stdout)

    def test_an_edit_to_a_package_is_taken_up_by_the_chosen_bot(self):
        self.game = self.scratch / "hop"
        self.run_program("tactus", "new", self.game)
        (self.scratch / "kit/scripts").mkdir(parents=True)
        (self.scratch / "kit/package.toml").touch()
        (self.scratch / "kit/scripts/bots.tac").write_text('bot Base { state Talk { enter { log "first words" } } }')
        self.edit("game.toml", "name =", "packages.kit = '../kit'\nname =")
        (self.game / "scripts/more.tac").write_text("import kit\nbot Quiet { }\nbot Talker : kit.Base { }")
        self.client = self.start(command("tactus-client", self.game, "--watch", "--platform", "offscreen",
                                         "--seconds", 200, "--bots", "Talker"), stderr=subprocess.STDOUT)
        self.hear("first words")
        self.edit("../kit/scripts/bots.tac", "first", "second")
        self.hear("second words")

    def test_play_goes_on_through_edits_and_errors_and_each_version_has_its_own_recording(self):
        self.game = self.scratch / "hop"
        self.run_program("tactus", "new", self.game)
        self.edit("scripts/game.tac", "object Start { }", """object Start {
            state Wait { run { wait 10; for p in players { p.coins = 7 }; destroy(nearest(Coin)); log "ready" } } }""")
        self.client = self.start(command("tactus-client", self.game, "--watch", "--platform", "offscreen",
                                         "--seconds", 200, "--record", self.scratch / "play.trp"),
                                 stderr=subprocess.STDOUT)
        self.hear("ready")
        self.edit("scripts/game.tac", "player var coins", "player var lives = 3\nplayer var coins")
        self.assertIn("play-2.trp", self.hear("Reloaded in"))
        self.edit("scripts/game.tac", "walk(SPEED", "walk(SPEDE")
        self.assertIn("game.tac:15:", self.hear("SPEDE"))
        self.edit("levels/garden.tmx", 'type="Coin"', 'type="Hero"')
        self.hear("SPEDE")
        self.edit("scripts/game.tac", "walk(SPEDE", "walk(SPEED")
        self.assertIn("play-3.trp", self.hear("Reloaded in"))
        self.client.terminate()
        self.assertEqual(self.client.wait(timeout=60), 0)

        before, after = self.dump("play.trp"), self.dump("play-2.trp", 0)
        self.assertEqual((after["tick"], after["objects"]), (before["tick"], before["objects"]))
        self.assertEqual(after["players"][0]["variables"], {"lives": 3, "coins": 7})
        last = self.dump("play-3.trp")
        self.assertEqual(len(last["players"]), 1)
        self.assertNotIn("Coin", [each["type"] for each in last["objects"]])
