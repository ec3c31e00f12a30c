"""Many rooms behind one port. `./run threads` runs this under ThreadSanitizer."""
import json
import re
import socket

from programs import last_json
from serving import ARENA, COUNTER, MANOR, ServingTest


class RoomsTest(ServingTest):
    def test_rooms_play_side_by_side_while_they_are_watched_and_given_orders(self):
        (self.scratch / "password").write_text("sesame")
        config = self.scratch / "server.toml"
        config.write_text(f'game = "{ARENA}"\nroom = ["red", "idle"]\nmax_rooms = 6\nlevel = "bare"\n'
                          '[rooms.broken]\nlevel = "faulty"\nbots = 1\n'
                          '[rooms.locked]\npassword_file = "password"\nfeed = "inputs"\nreveal_private = true\n')
        server = self.serve("--config", config, "--threads", 3, "--metrics-port", 0, "--record", self.scratch / "out",
                            "--record-minutes", 0.02)
        groups = [self.join(server, count=2), self.join(server, "--room", "friends"),
                  self.join(server, "--room", "locked", "--password-file", self.scratch / "password")]
        self.assertEqual(self.refusal(server, "--room", "locked"), "The server needs a password.")
        self.admin(server, "say", "hello")
        self.admin(server, "level", "lift", "--room", "red")
        rooms = self.until(lambda: (now := self.rooms(server))["red"]["level"] == "lift" and now["red"]["tick"] > 90
                           and now)
        self.assertEqual({name: room["players"] for name, room in rooms.items()},
                         {"red": 2, "idle": 0, "broken": 1, "locked": 1, "friends": 1})
        self.assertEqual([name for name, room in rooms.items() if room["script_faults"]], ["broken"])
        self.assertEqual(rooms["idle"]["tick"], 0)

        status = last_json(self.run_program("tactus", "status", server.address, "--json").stdout)
        self.assertEqual((status["game"], status["players"], status["room_count"]), ("Arena", 5, 5))
        self.assertEqual([(room["name"], room["needs_password"]) for room in status["rooms"]],
                         [("red", False), ("idle", False), ("broken", False), ("locked", True)])

        metrics = self.metrics(server)
        self.assertEqual((metrics["tactus_players"], metrics['tactus_room_players{room="red"}'],
                          metrics["tactus_refusals_total"], metrics["tactus_desyncs_total"]), (5, 2, 1, 0))
        for name in ("tick_seconds_count", "inputs_total", "sent_bytes_total", "received_bytes_total",
                     'room_round_trip_seconds{room="red"}'):
            self.assertGreater(metrics["tactus_" + name], 0, name)
        self.assertEqual(self.get(server, "/health"), (200, "ok\n"))

        for bots in groups:
            self.assertEqual(self.leave(bots)["disconnected"], 0)
        self.until(lambda: "friends" not in self.rooms(server))
        later, idle = self.metrics(server), 'tactus_room_busy_seconds_total{room="idle"}'
        self.assertGreater(later["tactus_inputs_total"], metrics["tactus_inputs_total"])
        self.assertLess(later[idle], later['tactus_room_busy_seconds_total{room="red"}'])

        result = self.stop(server)
        self.assertEqual(result["players_peak"], 5)
        recordings = sorted((self.scratch / "out").iterdir())
        self.assertEqual({re.search(r"-([a-z]+)(_\d+)?\.trp", each.name)[1] for each in recordings},
                         {"red", "broken", "locked", "friends"})
        parts = sorted((self.verify(each) for each in recordings if "red" in each.name), key=lambda p: p["first_tick"])
        ends = [part["first_tick"] + part["ticks"] for part in parts]
        self.assertGreater(len(parts), 1)
        self.assertEqual([part["first_tick"] for part in parts], [0] + ends[:-1])
        self.assertEqual((ends[-1], parts[-1]["hash"]), (result["ticks"], result["hash"]))

    def test_a_room_that_cannot_be_had_is_refused_in_words(self):
        server = self.serve(ARENA)
        self.assertEqual(self.refusal(server, "--room", "attic"), "The server has no room called 'attic'.")
        server = self.serve(ARENA, "--max-rooms", 2, "--max-per-address", 2)
        self.join(server, "--room", "one")
        self.assertEqual(self.refusal(server, "--room", "two"), "The server has as many rooms open as it can hold.")
        for name in ("../up", 'a"b', "x" * 33):
            self.assertIn("A room's name has from 1 to 32", self.refusal(server, "--room", name))
        self.join(server)
        self.assertEqual(self.refusal(server), "The server takes no more connections from your address.")

    def test_an_order_opens_a_room_that_nobody_has_used(self):
        server = self.serve(MANOR, "--room", "a", "--room", "b")
        self.assertIn("say which", self.admin(server, "option", "prize=3", status=1)["error"])
        self.admin(server, "option", "prize=3", "--room", "b")
        self.until(lambda: self.rooms(server)["b"]["tick"] > 0)
        self.assertIn("missing.json", self.admin(server, "load", "missing.json", "--room", "b", status=1)["error"])

    def test_each_room_has_its_own_save(self):
        server = self.serve(COUNTER, "--room", "main", "--max-rooms", 2, "--save", self.scratch / "saves/a.json")
        self.visit(server)
        self.visit(server, "--room", "wing")
        self.stop(server)
        saves = sorted((self.scratch / "saves").rglob("*.json"))
        self.assertEqual([each.relative_to(self.scratch).as_posix() for each in saves],
                         ["saves/a-rooms/wing.json", "saves/a.json"])
        self.assertTrue(all(json.loads(each.read_text())["world"]["ticks"] > 0 for each in saves))

    def test_a_client_that_opens_a_room_called_main_does_not_get_the_save_itself(self):
        server = self.serve(COUNTER, "--room", "red", "--max-rooms", 2, "--save", self.scratch / "saves/w.json")
        self.visit(server)
        self.visit(server, "--room", "main")
        self.stop(server)
        folder = self.scratch / "saves"
        self.assertEqual({each.relative_to(folder).as_posix() for each in folder.rglob("*.json")},
                         {"w-red.json", "w-rooms/main.json"})

    def test_a_status_reply_is_never_larger_than_its_query(self):
        server = self.serve(ARENA, *(f"--room=room-with-a-long-name-{index}" for index in range(40)))
        self.assertRegex(self.run_program("tactus", "status", server.address).stdout, r"and \d+ not listed")
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            asker.settimeout(30)
            sizes = (16, 60, 200, 600, 1200, 4000)
            for size in sizes:
                query = b"\xff\xffTactu?" + size.to_bytes(8, "big")
                asker.sendto(query.ljust(size, b"\0"), ("127.0.0.1", server.port))
            for size in sizes[2:]:  # Nothing fits in the first two.
                reply = asker.recv(65536)
                self.assertEqual(int.from_bytes(reply[8:16], "big"), size)
                self.assertLessEqual(len(reply), size)
