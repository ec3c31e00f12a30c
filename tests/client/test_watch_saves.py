"""`tactus-client --watch` with a save."""
import json
import subprocess

from programs import ProgramTest, command

SCRIPT = """saved player var {0} = 0
match {{ state Telling {{ run {{ while true {{
    wait 5
    for p in players {{ log "{0} is {{p.{0}}}" }}
}} }} }} }}
"""


class WatchSaves(ProgramTest):
    def write(self, file, text):
        draft = self.game / ".saving"
        draft.write_text(text)
        draft.replace(self.game / file)

    def hear(self, words):
        self.assertTrue(any(words in line for line in self.client.stdout), words)

    def test_a_renaming_carries_over_when_the_script_is_saved_before_the_list(self):
        self.game = self.scratch / "game"
        for folder in ("scripts", "levels"):
            (self.game / folder).mkdir(parents=True)
        self.write("game.toml", 'name = "T"\n')
        self.write("levels/a.tmx", '<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"/>')
        self.write("scripts/a.tac", SCRIPT.format("coins"))
        save = self.scratch / "save.json"
        save.write_text('{"format": 2, "game": "T", "players": {"1": {"coins": 50}, "9": {"coins": 60}}}')
        self.client = self.start(command("tactus-client", self.game, "--watch", "--platform", "offscreen", "--size",
                                         "160x90", "--seconds", 60, "--save", save), stderr=subprocess.STDOUT)
        self.hear("coins is 50")
        self.write("scripts/a.tac", SCRIPT.format("gold"))
        self.hear("gold is 0")
        self.write("game.toml", 'name = "T"\n[save.renamed]\ncoins = "gold"\n')
        self.hear("gold is 50")
        self.client.terminate()
        self.assertEqual(self.client.wait(timeout=60), 0)
        self.assertEqual(json.loads(save.read_text())["players"], {"1": {"gold": 50}, "9": {"gold": 60}})
