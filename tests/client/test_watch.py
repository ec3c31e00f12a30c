"""`--watch`, while the game's files are edited."""
import socket
import subprocess

from programs import ProgramTest, command, last_json


class Watch(ProgramTest):
    def edit(self, file, old, new):
        """Saves as editors do, by replacing the file."""
        text = (self.game / file).read_text()
        self.assertIn(old, text)
        (self.game / ".saving").write_text(text.replace(old, new))
        (self.game / ".saving").replace(self.game / file)

    def hear(self, words, process=None):
        for line in (process or self.client).stdout:
            self.assertNotIn(" is back", line)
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

    def guest_gets_each_change(self, host, address):
        """A mistake, then a change to a script, then one to a sound alone."""
        guest = self.start(command("tactus-client", "--connect", address, "--platform", "offscreen", "--name", "Ann",
                                   "--seconds", 200, "--size", "64x64", "--max-fps", 30), stderr=subprocess.STDOUT)
        self.hear("Ann (127.0.0.1) joined", host)
        self.edit("scripts/game.tac", "walk(SPEED", "walk(SPEDE")
        self.hear("SPEDE", host)
        self.edit("scripts/game.tac", "walk(SPEDE", "walk(SPEED * 2")
        self.hear("reloaded its game", guest)
        (self.game / ".saving").write_bytes((self.game / "sounds/jump.wav").read_bytes())
        (self.game / ".saving").replace(self.game / "sounds/coin.wav")
        self.hear("reloaded its game", guest)
        guest.terminate()
        self.assertEqual(guest.wait(timeout=60), 0)
        for line in host.stdout:
            self.assertNotRegex(line, "joined|is back")
            if "Ann (127.0.0.1) left" in line:
                return
        self.fail("the guest lost its seat")

    def start_broken(self, program, *arguments):
        self.game = self.scratch / "hop"
        self.run_program("tactus", "new", self.game)
        self.edit("scripts/game.tac", "const JUMP", "const LEAP")
        host = self.start(command(program, self.game, "--watch", "--seconds", 200, *arguments),
                          stderr=subprocess.STDOUT)
        self.hear("JUMP", host)
        self.hear("Waiting for the game to be mended", host)
        self.edit("scripts/game.tac", "const LEAP", "const JUMP")
        return host

    def test_a_server_waits_for_a_broken_game_and_sends_its_guests_each_change(self):
        server = self.start_broken("tactus-server", "--port", 0, "--record", self.scratch / "matches")
        self.guest_gets_each_change(server, self.hear("listening on", server).split()[-1])
        server.terminate()
        self.assertEqual(server.wait(timeout=60), 0)
        recordings = list((self.scratch / "matches").glob("*.trp"))
        self.assertEqual(len(recordings), 3)
        for recording in recordings:
            self.run_program("tactus", "replay", "verify", recording)

    def test_a_host_waits_for_a_broken_game_and_sends_its_guests_each_change(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        host = self.start_broken("tactus-client", "--host", address, "--platform", "offscreen",
                                 "--size", "64x64", "--max-fps", 30)
        self.hear("Hosting on", host)
        self.guest_gets_each_change(host, address)
