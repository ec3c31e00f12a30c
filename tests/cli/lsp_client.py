"""A small client of `tactus lsp`. A `|` in a text that it is given marks the cursor."""
import json
import re
import subprocess
import threading

from programs import command


def units(text):
    return len(text.encode("utf-16-le")) // 2


def position(before):
    lines = re.split("\r\n|\n", before)
    return {"line": len(lines) - 1, "character": units(lines[-1])}


def offset(text, place):
    lines = text.split("\n")
    start = lines[place["line"]].encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[:place["line"]]) + len(start)


def covered(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def apply(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit["range"]["start"])):
        text = text[:offset(text, edit["range"]["start"])] + edit["newText"] + text[offset(text, edit["range"]["end"]):]
    return text


class Client:
    def __init__(self, test, root=None, initializes=True):
        self.process = subprocess.Popen(command("tactus", "lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.DEVNULL, env=test.env)
        watchdog = threading.Timer(240, self.process.kill)
        watchdog.start()
        for step in (self.process.stdout.close, self.process.stdin.close, self.process.wait, self.process.kill,
                     watchdog.cancel):
            test.addCleanup(step)
        self.count = 0
        self.open = set()
        self.problems = {}
        if initializes:
            self.request("initialize", rootUri=root and root.as_uri(), capabilities={})

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def read(self):
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.problems[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def notify(self, method, **params):
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def request(self, method, **params):
        """The result, or else the error."""
        self.count += 1
        self.write(json.dumps({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}).encode())
        while (message := self.read()).get("id") != self.count:
            pass
        return message["result"] if "result" in message else message["error"]

    def set(self, uri, text):
        self.count += 1
        document = {"uri": uri, "version": self.count}
        if uri in self.open:
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument={**document, "text": text, "languageId": "tactus"})
        self.open.add(uri)

    def check(self, uri, text):
        self.set(uri, text)
        while self.read().get("params", {}).get("version") != self.count:
            pass
        return self.problems[uri]

    def wait_for(self, uri, has_problems):
        while bool(self.problems.get(uri)) != has_problems:
            self.read()
        return self.problems[uri]

    def at(self, method, uri, text, **params):
        before, _, after = text.partition("|")
        self.set(uri, before + after)
        return self.request("textDocument/" + method, textDocument={"uri": uri}, position=position(before), **params)
