"""What a server with --web says and serves. tests/ports/web has the browsers."""
import gzip
import http.client
import json
import re
import shutil
import socket
import subprocess

from programs import BIN, ROOT
from serving import ARENA, ServingTest

GAME = ROOT / "games/minimal"


class WebTest(ServingTest):
    def install(self, has_player):
        """Gives a server that is installed with a player of our own, or with none."""
        (self.scratch / "bin").mkdir(exist_ok=True)
        shutil.copy(BIN / "tactus-server", self.scratch / "bin")
        shutil.copy(BIN / "tactus", self.scratch / "bin")
        if has_player:
            player = self.scratch / "share/tactus/players/web"
            shutil.copytree(ROOT / "client/web/page", player / "engine")
            for name in ("index.html", "service-worker.js"):
                shutil.copy(ROOT / "client/web" / name, player)
            (player / "engine/tactus-player.wasm").write_bytes(bytes(1000))
            (player / "LICENSES.txt").write_text("None")
        return [self.scratch / "bin/tactus-server", GAME, "--port", "0", "--web", "0", "--seconds", "60"]

    def test_its_page_names_it_with_its_key(self):
        refused = subprocess.run(self.install(False), capture_output=True, text=True, env=self.env)
        self.assertEqual(refused.returncode, 2)
        self.assertRegex(refused.stderr, r"(?s)run ports web.*--no-page")

        server = self.start(self.install(True), stderr=subprocess.PIPE)
        self.addCleanup(server.stderr.close)
        self.assertRegex(server.stdout.readline(), "^listening on ")
        port = int(re.fullmatch(r"web on http://127\.0\.0\.1:(\d+)/\n", server.stdout.readline())[1])
        key = next(line for line in server.stderr if "key=" in line).split("key=")[1].strip()
        browser = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.addCleanup(browser.close)

        def get(path):
            browser.request("GET", path, headers={"Accept-Encoding": "gzip"})
            reply = browser.getresponse()
            return reply.getheader("Content-Type"), gzip.decompress(reply.read()).decode()
        page = get("/")[1]
        self.assertEqual(json.loads(re.search(r'id="server"[^>]*>([^<]*)', page)[1]),
                         {"server": f":{port}", "socket": ".", "key": key})
        engine = re.search(r"engine-\w+", page)[0]
        self.assertEqual(get(f"/{engine}/tactus-player.wasm"), ("application/wasm", "\0" * 1000))

    def test_what_cannot_work_is_refused_in_words(self):
        taken = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_STREAM))
        taken.bind(("127.0.0.1", 0))
        taken.listen()
        secret = shutil.copytree(GAME, self.scratch / "secret")
        with (secret / "game.toml").open("a") as settings:
            settings.write("\n[network]\nshare_pack = false\n")
        for arguments, words in (((ARENA, "--web", taken.getsockname()[1]), "already in use (TCP)"),
                                 ((secret, "--web", 0), "share_pack = false"),
                                 ((ARENA, "--trusted-proxy", "::1"), "--trusted-proxy needs --web"),
                                 ((ARENA, "--web", 0, "--trusted-proxy", "proxy"), "expected an IP address")):
            with self.subTest(words):
                self.assertIn(words, self.run_program("tactus-server", *arguments, "--port", 0, status=2).stderr)
