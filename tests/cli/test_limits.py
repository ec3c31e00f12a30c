"""What a maker is told when scripts pass a limit."""
from yard_case import YardTest


class Limits(YardTest):
    def test_run_says_how_many_log_lines_were_dropped(self):
        self.write("yard/scripts/more.tac", 'object Chatter { on spawn { for i in 0..100 { log "line {i}" } } }')
        self.edit("on join(newcomer) {", "on join(newcomer) { spawn(Chatter, (0, 0));")
        said = self.tactus("run", self.game, "--bots", 1, "--ticks", 2).stderr
        self.assertEqual(said.count(": line "), 64)
        self.assertIn("dropped 36 of 100 log lines", said)

    def test_a_runaway_spawner_stops_at_the_cap(self):
        self.write("yard/scripts/more.tac", "object Rabbit { on spawn { spawn(Rabbit, position) } }")
        self.edit("on join(newcomer) {", "on join(newcomer) { spawn(Rabbit, (0, 0));")
        self.edit("name =", "max_objects = 500\nname =", file="game.toml")
        self.assertEqual(self.json("run", self.game, "--bots", 1, "--ticks", 1, status=1)["objects"], 500)
        self.assertRegex(self.tactus("run", self.game, "--bots", 1, "--ticks", 1, status=1).stderr,
                         r"more\.tac:1: cannot spawn Rabbit: .* 'max_objects' in game\.toml \(Rabbit#")
