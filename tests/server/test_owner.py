"""A room's owner and its lock, as an operator sees them."""
import json

from serving import ARENA, ServingTest


class Owner(ServingTest):
    def owners(self, server):
        return [each["names"] for each in self.admin(server, "players")["players"] if each["owner"]]

    def test_the_operator_can_do_what_an_owner_can_and_it_outlasts_a_crash(self):
        matches = self.scratch / "matches"
        settings = (ARENA, "--max-rooms", 2, "--record", matches, "--resume")
        server = self.serve(*settings)
        self.join(server, "--name", "Ann")
        self.assertEqual(self.owners(server), [])
        self.join(server, "--name", "Ben", "--room", "ours")
        self.join(server, "--name", "Cy", "--room", "ours")
        ann, ben, cy = sorted(each["names"] for each in self.players(server))
        self.assertEqual(self.owners(server), [ben])

        self.admin(server, "owner", "--room", "ours", ann[0], status=1)
        self.admin(server, "owner", "--room", "ours", cy[0])
        self.admin(server, "bots", "--room", "ours", 999, status=1)
        self.admin(server, "bots", "--room", "ours", 1)
        self.admin(server, "restart", "--room", "ours")
        self.until(lambda: self.rooms(server)["ours"]["players"] == 3)
        self.admin(server, "lock", "--room", "ours")
        self.assertIn("locked", self.refusal(server, "--room", "ours"))

        journal = matches / f".resume-{server.port}/ours.json"
        self.until(lambda: json.loads(journal.read_text())["locked"])
        server.process.kill()
        server.process.wait()
        server = self.serve(*settings, port=server.port)
        self.until(lambda: self.owners(server) == [cy])
        self.assertIn("locked", self.refusal(server, "--room", "ours"))
        self.admin(server, "unlock", "--room", "ours")
        self.visit(server, "--room", "ours")

    def test_a_room_that_a_quick_match_opens_has_no_owner(self):
        server = self.serve(ARENA, "--max-rooms", 3)
        self.join(server, "--quick-match")
        self.assertEqual(self.owners(server), [])
        self.join(server, "--host-online")
        self.assertEqual(len(self.owners(server)), 1)
