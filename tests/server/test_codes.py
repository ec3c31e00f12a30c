"""Rooms that players open, by code and by quick match: on one server, on several, and on a stand-in for a fleet."""
import http.server
import re
import shutil
import subprocess
import threading
import unittest

import yaml

from programs import BIN, command, last_json
from serving import COUNTER, ServingTest
from test_agones import DEPLOY, FLEET, GAME_SERVER, Handler, Sidecar


class CodesTest(ServingTest):
    def enter(self, address, *arguments):
        """Returns bots that play until they are stopped, and the code and the link of the first one's room."""
        bots = self.start(command("tactus", "bots", address, "--seconds", 200, "--json", *arguments),
                          stderr=subprocess.STDOUT)
        return bots, *self.code_in(bots.stdout.readline())

    def code_in(self, text):
        found = re.search(r"room code (\w{4}-\w{4}), link (\S+)", text)
        self.assertTrue(found, text)
        return found.groups()

    def listed(self, server):
        status = last_json(self.run_program("tactus", "status", server.address, "--json").stdout)
        return {room["name"]: room["players"] for room in status["rooms"]}

    def people(self, server):
        return sorted(room["players"] for room in self.rooms(server).values())


class ServerTest(CodesTest):
    def test_a_private_room_is_unlisted_bounded_saves_nothing_and_closes_when_empty(self):
        server = self.serve(COUNTER, "--max-rooms", 3, "--max-rooms-per-address", 1, "--max-room-saves", 0)
        bots, code, link = self.enter(server.address, "--host-online")
        self.assertEqual(list(self.listed(server)), ["main"])
        self.visit(server, "--join", code.lower().replace("-", " "))
        self.assertIn("as many rooms open", self.refusal(server, "--host-online"))
        self.assertIn("impostor", self.refusal(server, "--join", link[:-64] + "1" * 64))
        self.leave(bots)
        self.until(lambda: list(self.rooms(server)) == ["main"])
        self.assertIn("No room has that code", self.refusal(server, "--join", link))
        self.visit(server, "--host-online")
        self.assertEqual(list(self.scratch.glob("state/tactus/saves/**/*-rooms/*")), [])

    def test_a_plain_server_opens_no_room_and_quick_match_takes_its_own(self):
        server = self.serve(COUNTER)
        self.assertIn("--max-rooms", self.refusal(server, "--host-online"))
        self.visit(server, "--quick-match")

    def test_after_many_wrong_codes_even_the_right_one_is_refused(self):
        server = self.serve(COUNTER, "--max-rooms", 2)
        _, code, _ = self.enter(server.address, "--host-online")

        def refuses_the_right_one():
            if "Too many wrong codes" not in self.refusal(server, "--room", "X000-0000"):
                return False
            return "Too many wrong codes" in subprocess.run(
                command("tactus", "bots", server.address, "--seconds", 0, "--join", code), env=self.env,
                capture_output=True, text=True, timeout=100).stderr
        self.until(refuses_the_right_one)

    def test_quick_match_fills_each_public_room_before_it_opens_another(self):
        server = self.serve(COUNTER, "--max-rooms", 9, "--max-players", 2)
        self.enter(server.address, "--host-online")
        self.enter(server.address, "--quick-match", "--count", 5)
        self.until(lambda: self.people(server) == [0, 1, 1, 2, 2])
        self.assertEqual(sorted(self.listed(server).values()), [0, 1, 2, 2])

    def test_after_a_crash_the_public_room_is_listed_and_the_private_one_is_not(self):
        settings = (COUNTER, "--max-rooms", 3, "--record", self.scratch / "out", "--resume")
        server = self.serve(*settings)
        self.enter(server.address, "--host-online")
        self.enter(server.address, "--quick-match")
        self.until(lambda: sum(room["tick"] > 70 for room in self.rooms(server).values()) >= 2)
        listed = set(self.listed(server))
        self.assertEqual(len(listed), 2)
        server.process.kill()
        server.process.wait()
        server = self.serve(*settings)
        self.until(lambda: self.people(server) == [0, 1, 1])
        self.assertEqual(set(self.listed(server)), listed)

    def test_a_ticket_gives_the_servers_key(self):
        self.run_program("tactus", "ticket", "--make-keys", self.scratch / "maker")
        server = self.serve(COUNTER, "--max-rooms", 2, "--name", "eu", "--key-file", self.scratch / "key",
                            "--ticket-key", self.scratch / "maker.pub")
        key = self.until(lambda: re.search(r'key = "(\w{64})"', server.log()))[1]

        def ticket(server_key):
            (self.scratch / "ticket").write_text(self.run_program(
                "tactus", "ticket", "--key", self.scratch / "maker.key", "--player", "ann", "--server", "eu",
                "--server-key", server_key).stdout)
            return "--ticket-file", self.scratch / "ticket", "--host-online"
        self.assertIn("impostor", self.refusal(server, *ticket("1" * 64)))
        self.visit(server, *ticket(key))

    @unittest.skipUnless((BIN / "tactus-client").exists(), "this build has no client")
    def test_a_game_names_its_servers_and_an_old_copy_gets_the_new_game_or_is_told(self):
        newer = shutil.copytree(COUNTER, self.scratch / "newer")
        (newer / "scripts/more.tac").write_text("object Added {}\n")
        full, spare = (self.serve(newer, "--max-rooms", 2, "--key-file", self.scratch / name) for name in "ab")
        entries = [self.until(lambda each=each: re.search(r"\{ address.*\}", each.log()))[0] for each in (full, spare)]
        old = shutil.copytree(COUNTER, self.scratch / "old")
        with (old / "game.toml").open("a") as manifest:
            manifest.write(f'\n[online]\npage = "https://example.org/"\nservers = [{", ".join(entries)}]\n')

        def play(*arguments, status=0):
            return self.run_program("tactus-client", old, "--platform", "offscreen", "--size", "64x64",
                                    "--seconds", 0.1, *arguments, status=status).stderr
        _, first, _ = self.enter(full.address, "--host-online")
        code, link = self.code_in(play("--host-online"))
        self.assertEqual((code[0], link), ("M", f"https://example.org/#code={code}"))
        self.assertEqual(len(list(self.scratch.glob("cache/tactus/packs/*.tpk"))), 1)
        self.assertIn(first, play("--join", f"https://example.org/#code={first}"))
        self.assertIn("update the game", play("--join", "R000-0000", status=2))

        with (newer / "game.toml").open("a") as manifest:
            manifest.write("\n[network]\nshare_pack = false\n")
        closed = self.serve(newer, "--max-rooms", 2)
        self.assertIn("version", play("--connect", closed.address, "--host-online", status=1))

    def test_mistakes_under_online_are_named(self):
        game = shutil.copytree(COUNTER, self.scratch / "game")
        with (game / "game.toml").open("a") as manifest:
            manifest.write('\n[online]\npage = "example.org"\nservers = [{ address = "a", key = "1", letter = "M" },\n'
                           '  { address = "a:1" }]\n')
        done = self.run_program("tactus", "check", game, status=1)
        for words in ("https://", "HOST:PORT", "64 hex digits", "servers[1].key", "has the letter M"):
            self.assertIn(words, done.stdout + done.stderr)


class ListingSidecar(Sidecar):
    def __init__(self):
        super().__init__("Scheduled", GAME_SERVER["counters"], 0)
        self.lists = {name: {"values": [], **declared} for name, declared in GAME_SERVER["lists"].items()}

    def answer(self, method, path, body):
        if method == "PATCH" and (name := path.removeprefix("/v1beta1/lists/")) in self.lists:
            self.lists[name] = {"capacity": int(body["capacity"]), "values": body["values"]}
            return 200, body
        status, reply = super().answer(method, path, body)
        if path == "/gameserver":
            reply["status"]["lists"] = self.lists
        return status, reply

    def matches(self, selector):
        def has(listed, wanted):
            return (wanted.get("containsValue") in [None, *listed["values"]]
                    and listed["capacity"] - len(listed["values"]) >= wanted.get("minAvailable", 0))
        return (selector["matchLabels"] == {"agones.dev/fleet": FLEET["metadata"]["name"]}
                and self.states == [selector["gameServerState"]]
                and all(has(self.lists[name], wanted) for name, wanted in selector.get("lists", {}).items()))


class Kubernetes(http.server.HTTPServer):
    """As `kubectl proxy` offers it. Its first allocation meets another."""

    def __init__(self, servers):
        super().__init__(("127.0.0.1", 0), Handler)
        self.servers, self.calls, self.lock, self.is_contended = servers, [], threading.Lock(), True
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def answer(self, method, path, body):
        if (method, path.split("?")[0]) == ("GET", "/apis/agones.dev/v1/namespaces/default/gameservers"):
            return 200, {"items": [{"status": {"state": each.states[0], "lists": each.lists}} for each in self.servers]}
        if path != "/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations":
            return 404, {}
        if self.is_contended:
            self.is_contended = False
            return 201, {"status": {"state": "Contention"}}
        for selector in body["spec"]["selectors"]:
            for sidecar, server in self.servers.items():
                if sidecar.matches(selector):
                    sidecar.allocate()
                    return 201, {"status": {"state": "Allocated", "address": "127.0.0.1",
                                            "ports": [{"name": "default", "port": server.port}]}}
        return 201, {"status": {"state": "UnAllocated", "ports": None}}


class FleetTest(CodesTest):
    def test_a_front_sends_hosts_codes_and_quick_matches_to_the_right_server(self):
        common = COUNTER, "--no-save", "--key-file", self.scratch / "key"
        servers = {}
        for sidecar in ListingSidecar(), ListingSidecar():
            self.addCleanup(sidecar.server_close)
            sidecar.begin()
            self.addCleanup(sidecar.shutdown)
            self.env["AGONES_SDK_HTTP_PORT"] = str(sidecar.server_address[1])
            servers[sidecar] = self.serve(*common, "--agones", "--max-rooms", 2)
        api = Kubernetes(servers)
        self.addCleanup(api.server_close)
        self.addCleanup(api.shutdown)
        front = self.serve(*common, "--front-for", "default/tactus", "--kubernetes-port", api.server_address[1])
        first, second = servers
        self.until(lambda: first.states == second.states == ["Ready"])

        _, private, link = self.enter(front.address, "--host-online")
        self.assertIn(f"server={front.address}&", link)
        self.until(lambda: first.lists["rooms"] == {"capacity": 1, "values": [private]})
        _, public, _ = self.enter(front.address, "--quick-match")
        self.until(lambda: "1" in second.lists["parties"]["values"])
        self.assertEqual(self.enter(front.address, "--quick-match")[1], public)
        self.assertEqual(self.enter(front.address, "--join", private)[1], private)
        self.until(lambda: [self.people(each) for each in servers.values()] == [[0, 2], [0, 2]])
        self.until(lambda: self.listed(front) == {public: 2})
        self.assertIn("No room has that code", self.refusal(front, "--join", "K000-0000"))
        self.assertIn("All the servers are full", self.refusal(front, "--host-online"))

    def test_the_deployed_front_names_the_fleet_and_only_options_that_exist(self):
        deployment, = (each for each in yaml.safe_load_all((DEPLOY / "front.yaml").read_text())
                       if each["kind"] == "Deployment")
        settings = {each["name"]: each.get("value") for each in
                    deployment["spec"]["template"]["spec"]["containers"][0]["env"]}
        self.assertEqual(settings["TACTUS_FRONT_FOR"], "default/" + FLEET["metadata"]["name"])
        flags = re.findall(r"--[-a-z]+", self.run_program("tactus-server", "--help").stdout)
        for name in settings:
            self.assertIn("--" + name.removeprefix("TACTUS_").lower().replace("_", "-"), flags)
