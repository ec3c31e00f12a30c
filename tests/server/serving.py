"""Starts servers and bots on loopback, and looks at them as an operator would."""
import http.client
import re
import signal
import subprocess
import time
from pathlib import Path

from programs import ProgramTest, command, last_json

ARENA = Path(__file__).resolve().parent / "arena"
COUNTER = ARENA.parent / "counter"
MANOR = ARENA.parent / "manor"


class Server:
    def __init__(self, process, address, log_file):
        self.process, self.address, self.log_file = process, address, log_file
        self.port = int(address.split(":")[1])

    def log(self):
        return self.log_file.read_text()


class ServingTest(ProgramTest):
    def until(self, condition, seconds=60):
        """Returns the condition's first true value."""
        end = time.monotonic() + seconds
        while not (value := condition()):
            self.assertLess(time.monotonic(), end, "it never came about")
            time.sleep(0.05)
        return value

    def expect_in_log(self, server, pattern):
        """Another thread writes the log, so a line may come after what it tells of."""
        self.until(lambda: re.search(pattern, server.log()))

    def serve(self, *arguments, port=0, **options):
        log_file = self.scratch / f"log-{time.monotonic_ns()}"
        with log_file.open("w") as log:
            process = subprocess.Popen(command("tactus-server", *arguments, "--port", port, "--seconds", 200, "--json"),
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True,
                                       env=self.env, **options)
        self.addCleanup(lambda: self.assertNotRegex(log_file.read_text(), "Sanitizer|bug in Tactus"))
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        line = process.stdout.readline()
        self.assertRegex(line, r"^listening on 127\.0\.0\.1:\d+$", log_file.read_text())
        return Server(process, line.split()[-1], log_file)

    def result(self, server):
        result = last_json(server.process.stdout.read())
        self.assertEqual(server.process.wait(), 0, server.log())
        return result

    def stop(self, server):
        server.process.send_signal(signal.SIGTERM)
        return self.result(server)

    def admin(self, server, *words, status=0):
        return last_json(self.run_program("tactus", "admin", "--port", server.port, "--json", *words,
                                          status=status).stdout)

    def players(self, server):
        return [each for each in self.admin(server, "players")["players"] if each["connected"]]

    def rooms(self, server):
        return {room["name"]: room for room in self.admin(server, "rooms")["rooms"]}

    def join(self, server, *arguments, count=1):
        """Returns `tactus bots` once they are in. They play until they are stopped."""
        before = len(self.players(server))
        bots = self.start(command("tactus", "bots", server.address, "--count", count, "--seconds", 200, "--json",
                                  *arguments), stderr=subprocess.STDOUT)
        self.until(lambda: len(self.players(server)) == before + count)
        return bots

    def leave(self, bots):
        bots.send_signal(signal.SIGTERM)
        output = bots.stdout.read()
        result = last_json(output)
        # The server counts a bot in just before the bot has its first update, and one stopped then has not played.
        self.assertEqual((bots.wait(), result["desyncs"]), (0 if result["connected"] else 1, 0), output)
        return result

    def visit(self, server, *arguments):
        self.run_program("tactus", "bots", server.address, "--seconds", 0.1, *arguments)

    def refusal(self, server, *arguments):
        return self.run_program("tactus", "bots", server.address, "--seconds", 0.1, *arguments, status=1).stderr.strip()

    def get(self, server, path):
        port = self.until(lambda: re.search(r"metrics on http://127\.0\.0\.1:(\d+)", server.log()))[1]
        connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=30)
        self.addCleanup(connection.close)
        connection.request("GET", path)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()

    def metrics(self, server):
        lines = [line for line in self.get(server, "/metrics")[1].splitlines() if not line.startswith("#")]
        return {name: float(value) for name, value in map(str.split, lines)}

    def verify(self, recording):
        return last_json(self.run_program("tactus", "replay", "verify", recording, "--json").stdout)
