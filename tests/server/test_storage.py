"""Where a server keeps its saves, what bounds them, and what an operator sees when they fail."""
import json
import resource
import shutil
import socket

from programs import last_json
from serving import ARENA, COUNTER, ServingTest


def saved_ticks(file):
    return json.loads(file.read_text())["world"]["ticks"]


class DefaultSaveTest(ServingTest):
    def setUp(self):
        super().setUp()
        self.saves = self.scratch / "state/tactus/saves"

    def play(self, game, *arguments):
        server = self.serve(game, "--bots", 1, *arguments)
        self.until(lambda: all(room["tick"] > 2 for room in self.rooms(server).values()))
        self.stop(server)

    def files(self):
        return {each.relative_to(self.saves).as_posix() for each in self.saves.rglob("*.json")}

    def copy_of_the_game(self, manifest):
        game = shutil.copytree(COUNTER, self.scratch / "copy")
        (game / "game.toml").write_text(manifest)
        return game

    def failure(self, *arguments):
        done = self.run_program("tactus-server", COUNTER, "--port", 0, "--seconds", 1, "--json", *arguments, status=2)
        return last_json(done.stdout)["error"]

    def test_progress_outlasts_a_restart_and_a_rename_of_the_game(self):
        self.play(COUNTER)
        file = self.saves / "Counter/any-port/save.json"
        file.write_text(json.dumps({"format": 1, "game": "Counter", "world": {"ticks": 10**6}}))
        self.play(self.copy_of_the_game('name = "Tally"\n[save.renamed]\nCounter = "Tally"\n'))
        self.assertEqual(self.files(), {"Tally/any-port/save.json"})
        self.assertGreater(saved_ticks(self.saves / "Tally/any-port/save.json"), 10**6)

    def test_each_game_server_and_room_has_its_own(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.serve(COUNTER, port=port)
        self.assertIn("another server is using", self.run_program(
            "tactus-server", COUNTER, "--port", port, "--bind", "127.0.0.2", "--seconds", 1, status=2).stderr)
        self.serve(COUNTER)
        self.play(COUNTER, "--room", "main", "--room", "red")
        self.play(self.copy_of_the_game('name = "../Other"\n'), "--name", "eu/1")
        self.assertEqual(self.files(), {"Counter/any-port-2/save.json", "Counter/any-port-2/save-red.json",
                                        "%2E%2E%2FOther/name-eu%2F1/save.json"})

    def test_nothing_is_kept_with_no_save_or_for_a_game_that_saves_nothing(self):
        config = self.scratch / "server.toml"
        config.write_text('save = "all.json"\nroom = "main"\n[rooms.kept]\nsave = "own.json"\n')
        self.play(COUNTER, "--config", config, "--no-save")
        self.play(ARENA)
        self.assertEqual([each.name for each in self.scratch.rglob("*.json")], ["own-kept.json"])
        self.assertFalse(self.saves.exists())
        self.assertIn("excludes", self.failure("--save", self.scratch / "a.json", "--no-save"))

    def test_it_does_not_start_where_progress_would_be_lost(self):
        self.assertRegex(self.failure("--agones"), "goes with its pod.*--save.*--no-save")
        (self.scratch / "file").touch()
        self.env["XDG_STATE_HOME"] = str(self.scratch / "file")
        self.assertRegex(self.failure("--ban-file", self.scratch / "bans"), "cannot be written.*--save.*--no-save")
        self.env.update(XDG_STATE_HOME="", HOME="")
        self.assertRegex(self.failure(), "no home folder.*--save.*--no-save")
        self.stop(self.serve(COUNTER, "--no-save"))

    def test_strangers_make_only_so_many_saves_and_lose_none(self):
        server = self.serve(COUNTER, "--max-rooms", 5, "--max-room-saves", 2)
        self.visit(server, "--room", "one")
        self.until(lambda: "one" not in self.rooms(server))
        first = self.saves / "Counter/any-port/save-rooms/one.json"
        ticks = saved_ticks(first)
        self.join(server, "--room", "two")
        self.assertIn("no space to save another room", self.refusal(server, "--room", "three"))
        self.visit(server, "--room", "one")
        self.until(lambda: "one" not in self.rooms(server))
        self.assertGreater(saved_ticks(first), ticks)
        self.assertEqual(self.admin(server, "status")["save_refusals"], 1)
        first.unlink()
        self.visit(server, "--room", "three")

    def test_only_the_rooms_that_clients_open_have_a_budget(self):
        game = self.copy_of_the_game('name = "Counter"\n')
        (game / "scripts/counter.tac").write_text("saved player var visits = 0\nmatch { on join(p) { p.visits = 1 } }")
        keys, ticket = self.scratch / "keys", self.scratch / "ticket"
        self.run_program("tactus", "ticket", "--make-keys", keys)
        veterans = {str(10**6 + index): {"visits": 1} for index in range(100)}
        files = {"main": self.scratch / "a.json", "full": self.scratch / "a-rooms/full.json"}
        for file in files.values():
            file.parent.mkdir(exist_ok=True)
            file.write_text(json.dumps({"format": 1, "game": "Counter", "players": veterans}))
        server = self.serve(game, "--save", files["main"], "--max-rooms", 2, "--room-save-budget", 0.002,
                            "--ticket-key", f"{keys}.pub")
        for room in files:
            ticket.write_text(self.run_program("tactus", "ticket", "--key", f"{keys}.key", "--player", "Ann",
                                               "--room", room).stdout)
            self.visit(server, "--ticket-file", ticket)
        self.until(lambda: self.admin(server, "status")["save_refusals"])
        self.stop(server)
        self.assertEqual([len(json.loads(file.read_text())["players"]) for file in files.values()], [101, 100])

    def test_drafts_that_a_crash_left_are_gone_after_the_next_start(self):
        arguments = (COUNTER, "--record", self.scratch / "out", "--ban-file", self.scratch / "etc/bans", "--resume")
        server = self.serve(*arguments)
        server.process.kill()
        server.process.wait()
        for folder in (self.scratch / f"out/.resume-{server.port}", self.scratch / "etc", self.saves.parent,
                       self.saves / "Counter/any-port"):
            folder.mkdir(exist_ok=True)
            (folder / ".tactus-1.tmp").write_text("half of")
        self.serve(*arguments)
        self.assertEqual(list(self.scratch.rglob("*.tmp")), [])


class FailingStorageTest(ServingTest):
    def failing(self, server, what):
        return {each["room"]: each["error"] for each in self.admin(server, "status")[f"failing_{what}"]}

    def test_failures_show_and_a_room_stays_open_until_its_save_is_written(self):
        server = self.serve(COUNTER, "--max-rooms", 2, "--metrics-port", 0, "--record", self.scratch / "out",
                            "--save", self.scratch / "a.json")
        bots = self.join(server, "--room", "friends")
        self.assertEqual((self.failing(server, "saves"), self.failing(server, "recordings")), ({}, {}))
        self.expect_in_log(server, "metrics on")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (10, resource.RLIM_INFINITY))
        self.assertIn("friends.json", self.until(lambda: self.failing(server, "saves"))["friends"])
        self.until(lambda: "friends" in self.failing(server, "recordings"))
        self.assertIn("the save of friends is FAILING", self.admin(server, "status")["text"])
        metrics = self.metrics(server)
        for kind in ("save", "recording"):
            self.assertEqual([metrics[f'tactus_room_{kind}_failing{{room="{room}"}}'] for room in ("main", "friends")],
                             [0, 1])
            self.assertGreater(metrics[f"tactus_{kind}_failures_total"], 0)

        self.leave(bots)
        ticks = self.until(lambda: (room := self.rooms(server)["friends"])["players"] == 0 and room["tick"])
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        self.until(lambda: "friends" not in self.rooms(server))
        self.assertGreaterEqual(saved_ticks(self.scratch / "a-rooms/friends.json"), ticks - 1)
        self.assertGreater(self.admin(server, "status")["save_failures"], 0)

    def test_a_disk_that_is_short_of_space_gets_the_save_and_no_recording(self):
        save, folder = self.scratch / "a.json", self.scratch / "out"
        server = self.serve(COUNTER, "--bots", 1, "--save", save, "--record", folder, "--record-reserve", 10**9)
        self.assertIn("are kept for saves", self.failing(server, "recordings")["main"])
        self.until(lambda: self.rooms(server)["main"]["tick"] > 2)
        self.admin(server, "stop")
        self.assertIn("are kept for saves", last_json(server.process.stdout.read())["error"])
        self.assertEqual((server.process.wait(), list(folder.iterdir())), (1, []))
        self.assertGreater(saved_ticks(save), 0)

    def test_no_output_takes_the_place_of_another_file(self):
        game = shutil.copytree(COUNTER, self.scratch / "game")
        password, config, new = self.scratch / "password", self.scratch / "server.toml", self.scratch / "new"
        password.write_text("#sesame\n")
        config.write_text("# Nothing yet.\n")
        script = game / "scripts/counter.tac"
        before = [each.read_bytes() for each in (password, config, script)]
        for arguments in (("--password-file", password, "--ban-file", password), ("--save", new, "--key-file", new),
                          ("--config", config, "--ban-file", config), ("--save", script), ("--key-file", script),
                          ("--record", script)):
            with self.subTest(arguments):
                done = self.run_program("tactus-server", game, *arguments, "--port", 0, "--seconds", 1, status=2)
                self.assertIn(arguments[-1].name, done.stderr)
        self.assertEqual([each.read_bytes() for each in (password, config, script)], before)
        self.assertFalse(new.exists())
