"""Choosing among a game's bots, on the command line and in scenarios."""
from programs import ProgramTest, last_json

BOTS = """
command Say(word: int)
bot Rookie { difficulty easy; const WORD = 1; state Talk { enter { send Say(WORD) } } }
bot Veteran : Rookie { difficulty hard; const WORD = 2 }
player var was_bot = false
object Watcher { state Look { tick { for p in players { p.was_bot = p.is_bot } } } }
match { on level { spawn(Watcher, (0, 0)) }; on Say(p, word) { log "bot {word} in {p.number}" } }
"""


class Bots(ProgramTest):
    def setUp(self):
        super().setUp()
        self.game = self.scratch / "game"
        for name, text in {"game.toml": "name = 'Bots'", "scripts/bots.tac": BOTS, "levels/one.tmx":
                           "<map orientation='orthogonal' width='4' height='4' tilewidth='4' tileheight='4'/>"}.items():
            (self.game / name).parent.mkdir(parents=True, exist_ok=True)
            (self.game / name).write_text(text)

    def test_every_program_takes_names_and_difficulties(self):
        settings = self.scratch / "server.toml"
        settings.write_text("bots = 'hard,rookie'")
        for program, *arguments in (
                ("tactus", "run", self.game, "--ticks", 5, "--bots", "hard,rookie"),
                ("tactus-server", self.game, "--port", 0, "--seconds", 0.3, "--config", settings)):
            said = self.run_program(program, *arguments).stderr
            self.assertIn("bot 2 in 1", said)
            self.assertIn("bot 1 in 2", said)
        for program, *arguments in (("tactus", "run"), ("tactus-server", "--port", 0, "--seconds", 0.3)):
            self.assertIn("did you mean 'Veteran'?",
                          self.run_program(program, *arguments, self.game, "--bots", "Vetran", status=2).stderr)
            self.assertIn("'Rusher,easy:2'",
                          self.run_program(program, *arguments, self.game, "--bots", "2:x", status=2).stderr)

    def test_a_scenario_chooses_them_and_its_replay_and_that_as_a_scenario_know_who_is_one(self):
        scenario, replay = self.game / "a.scenario", self.scratch / "a.trp"
        scenario.write_text("bots Veteran  # One.\nwait 2\nexpect not player.was_bot\nplayer 2 expect player.was_bot\n"
                            "bot\nwait 2\nexpect player.was_bot\n")
        first = self.run_program("tactus", "run", self.game, "--inputs", scenario, "--record", replay, "--json")
        self.assertIn("bot 2 in 2", first.stderr)
        self.run_program("tactus", "replay", "verify", replay)
        self.run_program("tactus", "replay", "export", replay, "-o", self.game / "b.scenario")
        again = self.run_program("tactus", "run", self.game, "--inputs", self.game / "b.scenario", "--json")
        self.assertEqual(last_json(again.stdout)["hash"], last_json(first.stdout)["hash"])
        scenario.write_text("bots Nobody\nwait 1\n")
        self.assertRegex(self.run_program("tactus", "run", self.game, "--inputs", scenario, status=2).stderr,
                         r"a\.scenario:1:6: the game has no bot or difficulty 'Nobody'")
