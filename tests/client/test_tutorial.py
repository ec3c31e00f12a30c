"""Follows docs/tutorial.md, block by block. Windows are offscreen and brief, and the server takes a free port."""
import re
import shlex
import subprocess

from programs import BIN, ROOT, ProgramTest

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Tutorial(ProgramTest):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{BIN}:{self.env['PATH']}"
        self.folder = self.scratch
        self.said = ""

    def shell(self, lines, status):
        server, address, clients = None, "", []
        for line in lines:
            words = shlex.split(line.replace("127.0.0.1:7460", address))
            if words[0] == "cd":
                self.folder /= words[1]
            elif words[0] == "tactus-server":
                server, address = self.start_server(*words[1:], cwd=self.folder, stderr=subprocess.DEVNULL)
            elif words[0] == "tactus-client":
                clients.append(self.start([*words, "--platform", "offscreen", "--seconds", "4" if server else "0.2"],
                                          cwd=self.folder))
            else:
                done = subprocess.run(line, shell=True, cwd=self.folder, env=self.env, capture_output=True, text=True,
                                      timeout=120)
                self.said = done.stdout + done.stderr
                self.assertEqual(done.returncode, status, self.said)
                self.assertNotIn("warning:", self.said)
        for client in clients:
            self.assertEqual(client.wait(timeout=120), 0)
        if server:
            server.terminate()
            self.assertIn('"players_peak":2', server.communicate(timeout=60)[0].replace(" ", ""))

    def patch(self, file, lines):
        before, after = ("".join(line[1:] + "\n" for line in lines if line[0] != other) for other in "+-")
        text = file.read_text()
        self.assertEqual(text.count(before), 1, before)
        file.write_text(text.replace(before, after))

    def test_every_step_does_what_it_says(self):
        blocks = BLOCK.findall((ROOT / "docs/tutorial.md").read_text())
        for kind, detail, text in blocks:
            if kind == "sh":
                self.shell(text.splitlines(), 1 if detail == "fails" else 0)
            elif kind == "diff":
                self.patch(self.folder / detail, text.splitlines())
            elif kind == "output":
                self.assertRegex(self.said, ".*".join(map(re.escape, text.strip().split("..."))))
                self.assertIn("2 passed, 1 failed", self.said)
            else:
                (self.folder / detail).write_text(text)
        self.assertIn("3 passed, 0 failed", self.said)
