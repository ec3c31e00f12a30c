"""A player's progress goes with them to a server, and comes home."""
import json
import re
import signal
import subprocess

from programs import ProgramTest, last_json

SCRIPT = """
saved player var gold = 0
saved world var visits = 0
match {
    on join(p) {
        log "came with {p.gold} on visit {visits}, owner {p.is_owner}"
        p.gold += 139
        visits += 1
    }
}
"""
MAP = '<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>'


class Carrying(ProgramTest):
    def setUp(self):
        super().setUp()
        self.game = self.scratch / "purse"
        for name, text in {"game.toml": 'name = "Purse"\n[save]\ncarried = true\ncarried_world = true\n',
                           "scripts/a.tac": SCRIPT, "levels/a.tmx": MAP}.items():
            (self.game / name).parent.mkdir(parents=True, exist_ok=True)
            (self.game / name).write_text(text)
        self.save = self.scratch / "data/tactus/saves/Purse.json"

    def play(self, *arguments, seconds=1.5):
        self.run_program("tactus-client", *arguments, "--platform", "offscreen", "--size", "32x32", "--mute",
                         "--max-fps", 30, "--seconds", seconds)
        save = json.loads(self.save.read_text())
        return save["players"]["1"]["gold"], save["world"]["visits"]

    def test_gold_from_home_is_there_on_a_server_and_what_is_earned_comes_back(self):
        self.assertEqual(self.play(self.game, "--save", self.save, seconds=0.1), (139, 1))
        matches = self.scratch / "matches"
        server, address = self.start_server(self.game, "--max-rooms", 3, "--record", matches, "--seconds", 200,
                                            stderr=subprocess.PIPE)
        self.addCleanup(server.stderr.close)
        self.assertEqual(self.play("--connect", address), (278, 1))
        self.assertEqual(self.play("--connect", address, "--room", "mine"), (417, 2))
        self.assertEqual(self.play("--connect", address, "--room", "other", "--no-save", seconds=0.1), (417, 2))
        server.send_signal(signal.SIGTERM)
        self.assertEqual(re.findall(r"came with (.*) \(", server.communicate()[1]),
                         ["139 on visit 0, owner false", "278 on visit 1, owner true", "0 on visit 0, owner true"])
        recordings = list(matches.glob("*.trp"))
        self.assertEqual(len(recordings), 3)
        for recording in recordings:
            self.assertTrue(last_json(self.run_program("tactus", "replay", "verify", recording, "--json").stdout)["ok"])
