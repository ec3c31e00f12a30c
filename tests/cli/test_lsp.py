"""`tactus lsp`, through its protocol."""
import json
import shutil
import subprocess
from pathlib import Path

from lsp_client import Client, apply, covered
from programs import BIN, ROOT
from yard_case import YardTest

EXTRA = """enum Mood(pace: int) { calm(1), wild(3) }
struct Slot { count: int = 0 }
message Ping(times: int)
saved world var best = calm_mood
const calm_mood = Mood.calm
world var note: Text

# Twice as much.
fn twice(amount: int) -> int { return amount * 2 }

object Bird {
    sheet "bird.toml"
    var slot = Slot(count: 2)
    var height = 0  # Pixels above the nest.
    state Fly {
        tick {
            let gain = twice(amount: slot.count)
            height += gain
            #here
        }
    }
    state Rest { enter { send Ping(1) } }
    on Ping(n) { if n > 0 { goto Rest } }
}
object Owl : Bird { var height = 5 }
"""
HUD = '[[hud]]\ntext = "coins {player.coins}"\n'
BITMAP = b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x18\0" + bytes(28)


class LspTest(YardTest):
    def setUp(self):
        super().setUp()
        self.game = self.game.rename(self.scratch / "my yård #1").resolve()
        for name, text in {"scripts/extra.tac": EXTRA, "screens/hud.toml": HUD, "bird.bmp": BITMAP,
                           "bird.toml": "image = 'bird.bmp'\nframe_size = [1, 1]\nactions.fly.frames = [0]\n"
                                        "actions.peck.frames = [0]\n",
                           "text/en.toml": "[shop]\nprice = 'Price'\n", "sounds/chirp.wav": "no sound"}.items():
            self.write(self.game / name, text)
        self.client = Client(self, self.scratch)
        self.extra = self.uri("scripts/extra.tac")

    def uri(self, name):
        return (self.game / name).as_uri()

    def typed(self, method, line, **params):
        return self.client.at(method, self.extra, EXTRA.replace("#here", line), **params)

    def on(self, method, marked, name="scripts/extra.tac", **params):
        text = (self.game / name).read_text()
        self.assertIn(marked.replace("|", ""), text)
        return self.client.at(method, self.uri(name), text.replace(marked.replace("|", ""), marked, 1), **params)

    def test_problems_follow_unsaved_edits_in_utf16_with_any_line_ends(self):
        for text in (EXTRA.replace("#here", 'log "😀é"; hieght = 1').replace("\n", "\r\n"),
                     '\ufefffn _f() { log "😀"; let a = twcie(1) }\n' + EXTRA):
            [problem] = self.client.check(self.extra, text)
            self.assertIn(covered(text, problem["range"]), ("hieght", "twcie"))
            [fix] = self.client.request("textDocument/codeAction", textDocument={"uri": self.extra},
                                        range=problem["range"])
            mended = apply(text, fix["edit"]["changes"][self.extra])
            self.assertEqual(mended, text.replace("hieght", "height").replace("twcie", "twice"))
            self.assertNotIn(1, [problem["severity"] for problem in self.client.check(self.extra, mended)])

    def test_problems_are_those_of_check_also_in_other_files(self):
        yard = (self.game / "scripts/yard.tac").read_text()
        self.client.check(self.uri("scripts/yard.tac"), yard.replace("coins", "gold"))
        [problem] = self.client.wait_for(self.uri("screens/hud.toml"), True)
        self.edit("coins", "gold")
        self.assertIn(problem["message"], self.tactus("check", self.game, status=1).stderr)

    def test_toml_gets_problems_and_fixes(self):
        text = HUD.replace("player.coins", "player.coinz") + 'ancor = "top"\n'
        uri = self.uri("screens/hud.toml")
        self.assertEqual([covered(text, problem["range"]) for problem in self.client.check(uri, text)],
                         ["coinz", "ancor"])
        self.assertEqual(len(self.client.check(self.uri("game.toml"), "name = ")), 1)

    def test_completion_in_half_written_code(self):
        for line, wanted, unwanted in [
                ("ga|", {"gain", "height", "vx", "approach", "twice", "goto"}, "jumps"),
                ("if nearest(Hero).|", {"jumps", "vx", "grounded"}, "height"),
                ("if gain > 0 {\n                slot.|", {"count"}, "vx"),
                ("goto |", {"Fly", "Rest"}, "Walk"),
                ('play "|', {"fly", "peck"}, "gain"),
                ('sound("c|', {"chirp"}, "fly"),
                ('if level == "|" { }', {"yard"}, "chirp"),
                ('note = text("shop.|")', {"price"}, "yard"),
                ("vx = approach(|", {"gain", "step:"}, "goto"),
                ("if pressed(|", {"jump", "use"}, "goto"),
                ("best = Mood.|", {"calm", "wild"}, "gain"),
                ('log "{player.|', {"coins"}, "gain"),
                ("send |", {"Ping"}, "gain")]:
            with self.subTest(line):
                labels = {item["label"] for item in self.typed("completion", line)}
                self.assertLessEqual(wanted, labels)
                self.assertNotIn(unwanted, labels)
        self.assertEqual(self.typed("completion", "# ga|"), [])
        self.assertEqual(self.typed("completion", "vx = 0.|"), [])

    def test_completion_in_toml(self):
        manifest = (self.game / "game.toml").read_text()
        for name, text, wanted in [
                ("screens/hud.toml", HUD + "an|", "anchor"),
                ("screens/hud.toml", HUD + "anchor = |", '"top_right"'),
                ("screens/hud.toml", HUD + 'when = "player.|', "coins"),
                ("screens/hud.toml", '[[hud]]\nrow = [\n  { text = "a", co|\n  { text = "b" },\n]', "color"),
                ("screens/hud.toml", '[[hud]]\ntext = "@|"', "shop.price"),
                ("game.toml", "ti|\n" + manifest, "tick_rate"),
                ("game.toml", manifest + "[cam|", "camera"),
                ("game.toml", manifest + "[save]\nauto = |", "false")]:
            with self.subTest(text):
                items = self.client.at("completion", self.uri(name), text)
                self.assertIn(wanted, [item["textEdit"]["newText"] for item in items])

    def test_hover_and_signatures_in_half_written_code(self):
        usage, summary = self.typed("hover", "vx = appr|oach(vx, ")["contents"]["value"].split("\n")[1::3]
        self.assertIn(f"| `{usage}` |  | {summary} |", (ROOT / "docs/builtins.md").read_text())
        self.assertIn("var height: int\n```\n\nPixels above", self.typed("hover", "if he|ight >")["contents"]["value"])
        self.assertIn("gain: int", self.typed("hover", "while ga|in > 0 {")["contents"]["value"])
        called = self.typed("signatureHelp", "vx = approach(twice(1), |")
        self.assertEqual(called["activeParameter"], 1)
        self.assertRegex(called["signatures"][called["activeSignature"]]["label"], r"^approach\(value")
        [own] = self.typed("signatureHelp", "height = twice(|")["signatures"]
        self.assertEqual((own["label"], own["documentation"]["value"]), ("twice(amount: int) -> int", "Twice as much."))

    def test_definition_references_and_outline(self):
        lines = lambda found: [(Path(it["uri"]).name, it["range"]["start"]["line"]) for it in found]  # noqa: E731
        self.assertEqual(lines(self.on("definition", "he|ight +=")), [("extra.tac", 13), ("extra.tac", 24)])
        self.assertEqual(lines(self.on("definition", "goto |Rest")), [("extra.tac", 21)])
        self.assertEqual(lines(self.on("definition", "player.co|ins", "screens/hud.toml")), [("yard.tac", 3)])
        self.assertEqual(lines(self.on("references", "message P|ing", context={"includeDeclaration": False})),
                         [("extra.tac", 21), ("extra.tac", 22)])
        bird = next(it for it in self.typed("documentSymbol", "if gain {") if it["name"] == "Bird")
        self.assertEqual([it["name"] for it in bird["children"]], ["slot", "height", "Fly", "Rest", "on Ping"])
        self.assertEqual([it["name"] for it in self.client.request("workspace/symbol", query="ju")],
                         ["JUMP", "jumps", "Jump"])

    def test_rename_carries_through_scripts_and_screens(self):
        for old in ("am|ount", "co|unt", "he|ight", "P|ing", "pa|ce", "B|ird", "ga|in"):
            with self.subTest(old):
                changes = self.on("rename", old, newName="fresh")["changes"]
                self.assertEqual(apply(EXTRA, changes[self.extra]), EXTRA.replace(old.replace("|", ""), "fresh"))
        changes = self.on("rename", "var co|ins", "scripts/yard.tac", newName="gold")["changes"]
        self.assertEqual(apply(HUD, changes[self.uri("screens/hud.toml")]), HUD.replace(".coins", ".gold"))

    def test_rename_refuses_what_would_break_the_game(self):
        self.write(self.game / "tests/a.scenario", "wait 1\nexpect (self as Hero).jumps == 0\n")
        for name, marked, new, reason in [
                ("yard", "object Co|in", "Gem", "levels/yard.tmx:11"),
                ("yard", "var ju|mps", "hops", "tests/a.scenario:2"),
                ("yard", "v|x", "speed", "only a name that a script declares"),
                ("extra", "be|st", "top", "[save.renamed]"),
                ("extra", "wi|ld", "mad", "[save.renamed]"),
                ("extra", "F|ly", "Soar", "what is played"),
                ("yard", "var lu|ck", "vy", "mean something else"),
                ("extra", "tw|ice", "Slot", "already declared"),
                ("extra", "tw|ice", "two words", "is not a name")]:
            with self.subTest(marked):
                self.assertIn(reason, self.on("rename", marked, f"scripts/{name}.tac", newName=new)["message"])
        self.assertIn("errors first", self.typed("rename", "oops(gain); vx = ga|in",
                                                 newName="more")["message"])

    def test_formatting_keeps_line_ends(self):
        text = "const A=1\r\nconst B = 2\r\n"
        self.assertEqual(apply(text, self.client.at("formatting", self.extra, text)), text.replace("A=1", "A = 1"))
        self.assertIsNone(self.client.at("formatting", self.extra, "const = {"))

    def test_changes_on_the_disk_and_problems_of_a_whole_load(self):
        self.assertTrue(self.client.check(self.extra, EXTRA.replace("#here", 'play "dive"; sound "chirp"')))
        self.edit("peck", "dive ", "bird.toml")
        while any(problem["severity"] == 1 for problem in self.client.problems[self.extra]):
            self.client.read()
        self.assertTrue(self.client.wait_for(self.uri("sounds/chirp.wav"), True))

    def test_games_packages_new_files_and_lone_scripts(self):
        other = shutil.copytree(Path(__file__).parent / "yard", self.scratch / "other")
        self.write("other/game.toml", (other / "game.toml").read_text() + '[packages]\nkit = "../kit"\n')
        self.write("other/scripts/use.tac", "import kit\nworld var _lid = kit.WIDTH\n")
        self.write("kit/package.toml", "")
        kit = self.write("kit/scripts/kit.tac", "const WIDTH = 3\nfn unused(a: int) -> int { return a }\n")
        self.assertEqual(len(self.client.check(kit.resolve().as_uri(), "const WIDTH = nothing\n")), 1)
        self.assertIn("a: int", self.client.at("hover", kit.resolve().as_uri(), kit.read_text().replace(
            "return a", "return |a"))["contents"]["value"])
        unsaved = (other / "scripts/new.tac").resolve().as_uri()
        self.assertIn("WIDTH", [it["label"] for it in self.client.at("completion", unsaved, "const A = kit.|")])
        self.assertEqual(len(self.client.check(unsaved, "world var _a = Mood.calm")), 1)
        self.assertEqual(self.client.check(self.uri("scripts/new.tac"), "world var _a = Mood.calm"), [])
        for lone in ((self.scratch / "lone.tac").as_uri(), "untitled:Untitled-1"):
            self.assertEqual(self.client.check(lone, "fn f() -> bool { return pressed(fire) }"), [])
            self.assertEqual(len(self.client.check(lone, "fn f( {}")), 1)
            self.assertIn("A", [it["label"] for it in self.client.at("completion", lone, "const A = 1\nconst B = |")])

    def test_bad_messages_are_answered_and_survived(self):
        client = Client(self, initializes=False)
        self.assertEqual(client.request("textDocument/hover")["code"], -32002)
        client.request("initialize")
        for body, code in [(b"{", -32700), (b'"\xff"', -32700), (b"[" * 9999 + b"]" * 9999, -32600),
                           (b'{"id": 1, "method": 2}', -32600), (b'{"id": "a", "method": "dance"}', -32601),
                           (b'{"id": 2, "method": "textDocument/hover", "params": 5}', -32602)]:
            client.write(body)
            self.assertEqual(client.read()["error"]["code"], code)
        body = '{"id": 3, "method": "é"}'.encode()
        for byte in b"Content-Type: a/b\r\ncontent-length:%d\r\n\r\n%s" % (len(body), body):
            client.process.stdin.write(bytes([byte]))
            client.process.stdin.flush()
        self.assertEqual(client.read()["error"]["message"], "no method 'é'")
        client.notify("textDocument/didOpen", textDocument=7)
        self.assertEqual(len(client.check(self.extra, "const A = 1\0")), 1)
        self.assertIsNone(client.request("textDocument/hover", textDocument={"uri": self.extra},
                                         position={"line": 2**31 - 1, "character": -4}))
        self.assertIsNone(client.request("shutdown"))
        client.notify("exit")
        self.assertEqual(client.process.wait(), 0)
        self.client.process.stdin.write(b"Content-Length: 99999999999\r\n\r\n")
        self.client.process.stdin.flush()
        self.assertEqual(self.client.process.wait(), 2)

    def test_neovim(self):
        self.env["TACTUS"] = str(BIN / "tactus")
        self.env["RESULT"] = str(self.scratch / "result.json")
        self.write(self.game / "scripts/extra.tac", ("\ufeff" + EXTRA).replace("\n", "\r\n"))
        subprocess.run(["nvim", "--headless", "-n", "-i", "NONE", "-u", "NONE", "scripts/extra.tac", "-S",
                        Path(__file__).with_name("lsp_neovim.lua")], cwd=self.game, env=self.env, check=True,
                       stdin=subprocess.DEVNULL, timeout=240)
        self.assertEqual(json.loads((self.scratch / "result.json").read_text()), {
            "marked": "hieght", "completed": True, "hover": "var height: int", "definition": 14,
            "line": '            log "😀"; altitude = 1'})
