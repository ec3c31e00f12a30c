"""The server against a stand-in for the Agones sidecar, and the files in deploy/."""
import contextlib
import datetime
import http.server
import json
import re
import signal
import socket
import subprocess
import threading
import tomllib

import yaml

from programs import BIN, ROOT, command
from serving import ARENA, COUNTER, ServingTest

DEPLOY = ROOT / "deploy"
FLEET, AUTOSCALER = yaml.safe_load_all((DEPLOY / "fleet.yaml").read_text())
GAME_SERVER = FLEET["spec"]["template"]["spec"]


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            with self.server.lock:
                status, reply = self.server.answer(self.command, self.path, json.loads(body) if body else None)
        except ValueError:
            status, reply = 400, {"code": 3, "message": "invalid character"}
        self.server.calls.append((self.path, status))
        self.send_response(status)
        self.send_header("Content-Length", str(len(json.dumps(reply))))
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass


def error(message):
    """The real one returns plain errors, which its gateway turns into this whatever their cause."""
    return 500, {"code": 2, "message": message, "details": []}


class Sidecar(http.server.HTTPServer):
    """Has its port at once, but refuses connections until begin(). A state shows only on the second look."""

    def __init__(self, state, counters, allocations):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.states, self.calls, self.annotations = [state], [], {}
        self.lock = threading.Lock()
        self.before_patch = None
        self.allocations = allocations  # That are still to come, one before each look.
        self.counters = {name: {"count": 0, "capacity": 0, **counter} for name, counter in counters.items()}

    def begin(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def allocate(self, seats=0):
        """As a GameServerAllocation does, with an action that adds to the counter."""
        self.states[:] = ["Allocated"]
        self.annotations["agones.dev/last-allocated"] = datetime.datetime.now(datetime.UTC).isoformat()
        if seats:
            self.counters["players"]["count"] += seats

    def answer(self, method, path, body):
        changes = {"/ready": ["RequestReady", "Ready"], "/allocate": ["Allocated"], "/shutdown": ["Shutdown"],
                   "/health": []}
        if method == "POST" and path in changes:
            self.states += changes[path]
            return 200 if body == {} else 400, {}
        if (method, path) == ("GET", "/gameserver"):
            if self.allocations:
                self.allocations -= 1
                self.allocate()
            state = self.states.pop(0) if len(self.states) > 1 else self.states[0]
            return 200, {"object_meta": {"name": "stand-in", "generation": "1", "annotations": dict(self.annotations)},
                         "status": {"state": state}}
        name = path.removeprefix("/v1beta1/counters/")
        if name == path or method == "POST":
            return 404, {"code": 5, "message": "Not Found", "details": []}
        if name not in self.counters:
            return error(f"counter not found: {name}")
        refusal = self.change(self.counters[name], body) if method == "PATCH" else None
        return refusal or (200, {"name": name, **{key: str(value) for key, value in self.counters[name].items()}})

    def change(self, counter, body):
        if self.before_patch:
            self.before_patch, action = None, self.before_patch
            action()
        difference = int(body.get("countDiff", 0))
        if not difference and not body.keys() & {"count", "capacity"}:
            return error("invalid argument. Malformed CounterUpdateRequest")
        count = int(body.get("count", counter["count"])) + difference
        capacity = int(body.get("capacity", counter["capacity"]))
        if capacity < 0 or ((difference or "count" in body) and not 0 <= count <= capacity):
            return error("out of range. Count must be within range [0,Capacity]")
        counter.update(count=min(count, capacity), capacity=capacity)
        return None

    def count(self, path):
        return self.calls.count((path, 200))


class AgonesTest(ServingTest):
    def start_with_sidecar(self, *arguments, state="Scheduled", counters=GAME_SERVER["counters"], allocations=0):
        sidecar = Sidecar(state, counters, allocations)
        self.addCleanup(sidecar.server_close)
        self.env["AGONES_SDK_HTTP_PORT"] = str(sidecar.server_address[1])
        server = self.serve(ARENA, "--agones", "--bots", 1, *arguments)
        self.until(lambda: "waiting for the Agones sidecar" in server.log())
        sidecar.begin()
        self.addCleanup(sidecar.shutdown)
        return server, sidecar

    def test_it_is_ready_counts_players_and_shuts_down_once_they_have_gone(self):
        server, sidecar = self.start_with_sidecar("--agones-idle", 0.5)
        self.until(lambda: sidecar.states == ["Ready"])
        bots = self.join(server, count=2)
        self.until(lambda: sidecar.states == ["Allocated"] and sidecar.count("/health") >= 2)
        self.until(lambda: sidecar.counters["players"] == {"count": 2, "capacity": 8})
        self.leave(bots)
        self.result(server)
        self.assertEqual([sidecar.count(path) for path in ("/ready", "/allocate", "/shutdown")], [1, 1, 1])
        self.assertEqual({status for _, status in sidecar.calls}, {200})

    def test_an_allocated_server_stays_so_and_drains_when_it_is_deleted(self):
        server, sidecar = self.start_with_sidecar("--drain-seconds", 100, state="Allocated")
        bots = self.join(server)
        self.until(lambda: sidecar.counters["players"]["count"] == 1)
        server.process.send_signal(signal.SIGTERM)
        self.until(lambda: sidecar.counters["players"] == {"count": 1, "capacity": 1})
        self.assertEqual(self.leave(bots)["disconnected"], 0)
        self.result(server)
        self.assertEqual([sidecar.count(path) for path in ("/ready", "/allocate", "/shutdown")], [0, 0, 1])

    def test_seats_that_an_allocation_reserved_are_kept_even_if_it_races_with_a_change(self):
        server, sidecar = self.start_with_sidecar("--agones-idle", 200, state="Allocated")
        with sidecar.lock:
            sidecar.before_patch = lambda: sidecar.allocate(seats=3)
        bots = self.join(server)
        self.until(lambda: sidecar.counters["players"]["count"] == 4)
        self.leave(bots)
        self.until(lambda: sidecar.counters["players"]["count"] == 3)

    def test_each_new_allocation_starts_the_idle_time_again(self):
        server, sidecar = self.start_with_sidecar("--agones-idle", 0.001, state="Allocated", allocations=4)
        self.result(server)
        self.assertEqual(sidecar.allocations, 0)

    def test_a_player_who_is_still_loading_counts(self):
        server, sidecar = self.start_with_sidecar("--agones-idle", 0.001)
        self.until(lambda: sidecar.states == ["Ready"])
        relay = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        relay.bind(("127.0.0.1", 0))
        relay.settimeout(0.05)
        self.start(command("tactus", "bots", f"127.0.0.1:{relay.getsockname()[1]}", "--seconds", 200),
                   stderr=subprocess.STDOUT)
        target, client, looks = ("127.0.0.1", server.port), None, None
        while looks is None or sidecar.count("/gameserver") < looks + 3:
            self.assertIsNone(server.process.poll(), server.log())
            if looks is None and sidecar.states == ["Allocated"]:
                looks = sidecar.count("/gameserver")
            with contextlib.suppress(TimeoutError):
                datagram, sender = relay.recvfrom(2000)
                client = client if sender == target else sender
                if len(datagram) < 1000 or sender != target:  # The game's pack never comes whole.
                    relay.sendto(datagram, client if sender == target else target)
        self.assertEqual((sidecar.counters["players"]["count"], self.players(server)), (1, []))

    def test_a_missing_counter_is_one_warning_and_shutdown_from_outside_ends_it(self):
        server, sidecar = self.start_with_sidecar(counters={})
        self.until(lambda: sidecar.states == ["Ready"])
        sidecar.states.append("Shutdown")
        self.result(server)
        self.assertEqual(server.log().count("counter not found"), 1)
        self.assertEqual([call for call in sidecar.calls if "counters" in call[0]],
                         [("/v1beta1/counters/players", 500)])


class DeployTest(ServingTest):
    def test_the_fleet_has_what_agones_needs_and_sets_only_options_that_exist(self):
        self.assertEqual((FLEET["apiVersion"], FLEET["kind"]), ("agones.dev/v1", "Fleet"))
        self.assertEqual((AUTOSCALER["apiVersion"], AUTOSCALER["spec"]["fleetName"]),
                         ("autoscaling.agones.dev/v1", FLEET["metadata"]["name"]))
        policy = AUTOSCALER["spec"]["policy"]
        self.assertEqual(policy["type"], "Buffer")
        self.assertTrue(policy["buffer"]["bufferSize"] <= FLEET["spec"]["replicas"] <= policy["buffer"]["maxReplicas"])
        dockerfile = (DEPLOY / "Dockerfile").read_text()
        self.assertIn(f"EXPOSE {GAME_SERVER['ports'][0]['containerPort']}/udp", dockerfile)

        container, = GAME_SERVER["template"]["spec"]["containers"]
        flags = re.findall(r"--[-a-z]+", self.run_program("tactus-server", "--help").stdout) + ["--game"]
        for name in [each["name"] for each in container["env"]] + re.findall(r"\bTACTUS_\w+(?==)", dockerfile):
            self.assertIn("--" + name.removeprefix("TACTUS_").lower().replace("_", "-"), flags)

    def test_systemd_accepts_the_unit_and_the_server_its_settings(self):
        unit = self.scratch / "tactus-server.service"
        unit.write_text((DEPLOY / unit.name).read_text().replace("/usr/bin", str(BIN.resolve())))
        done = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn(unit.name, done.stderr)

        self.assertTrue(tomllib.loads((DEPLOY / "server.toml").read_text())["resume"])
        server = self.serve(COUNTER, "--config", DEPLOY / "server.toml", "--bind", "127.0.0.1", "--metrics-port", 0,
                            "--record", self.scratch / "out", "--admin-socket", self.scratch / "admin.sock",
                            "--web", 0)
        self.visit(server)
        self.stop(server)
        self.assertEqual(len(list(self.scratch.glob("state/tactus/saves/Counter/*/save.json"))), 1)
