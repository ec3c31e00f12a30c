"""The server against a stand-in for the Agones sidecar, and the files in deploy/."""
import http.server
import json
import re
import signal
import subprocess
import threading
import tomllib

import yaml

from programs import BIN, ROOT
from serving import ARENA, ServingTest

DEPLOY = ROOT / "deploy"
FLEET, AUTOSCALER = yaml.safe_load_all((DEPLOY / "fleet.yaml").read_text())
GAME_SERVER = FLEET["spec"]["template"]["spec"]


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            status, reply = self.server.answer(self.command, self.path, json.loads(body) if body else None)
        except ValueError:
            status, reply = 400, {}
        self.server.calls.append((self.path, status))
        self.send_response(status)
        self.send_header("Content-Length", str(len(json.dumps(reply))))
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass


class Sidecar(http.server.HTTPServer):
    """Has its port at once, but refuses connections until begin(). A state shows only on the second look."""

    def __init__(self, state, counters):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.states, self.calls = [state], []
        self.counters = {name: {"count": 0, "capacity": 0, **counter} for name, counter in counters.items()}

    def begin(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def answer(self, method, path, body):
        changes = {"/ready": ["RequestReady", "Ready"], "/allocate": ["Allocated"], "/shutdown": ["Shutdown"],
                   "/health": []}
        if method == "POST" and path in changes:
            self.states += changes[path]
            return 200 if body == {} else 400, {}
        if (method, path) == ("GET", "/gameserver"):
            state = self.states.pop(0) if len(self.states) > 1 else self.states[0]
            return 200, {"object_meta": {"name": "stand-in", "generation": "1"}, "status": {"state": state}}
        counter = self.counters.get(path.removeprefix("/v1beta1/counters/"))
        if method != "PATCH" or counter is None:
            return 404, {"code": 5, "message": "not found"}
        if not body or body.keys() - {"count", "capacity", "countDiff"} or {type(v) for v in body.values()} != {str}:
            return 400, {}
        count = int(body.get("count", counter["count"])) + int(body.get("countDiff", 0))
        capacity = int(body.get("capacity", counter["capacity"]))
        if not 0 <= count <= capacity:
            return 400, {}
        counter.update(count=count, capacity=capacity)
        return 200, {"count": str(count), "capacity": str(capacity)}

    def count(self, path):
        return self.calls.count((path, 200))


class AgonesTest(ServingTest):
    def start_with_sidecar(self, *arguments, state="Scheduled", counters=GAME_SERVER["counters"]):
        sidecar = Sidecar(state, counters)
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

    def test_a_missing_counter_is_one_warning_and_shutdown_from_outside_ends_it(self):
        server, sidecar = self.start_with_sidecar(counters={})
        self.until(lambda: sidecar.states == ["Ready"])
        sidecar.states.append("Shutdown")
        self.result(server)
        self.assertEqual(server.log().count("Agones answered 404"), 1)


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
        self.stop(self.serve(ARENA, "--config", DEPLOY / "server.toml", "--bind", "127.0.0.1", "--metrics-port", 0,
                             "--record", self.scratch / "out", "--admin-socket", self.scratch / "admin.sock"))
