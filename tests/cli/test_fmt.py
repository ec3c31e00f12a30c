"""`tactus fmt`, and what a comment leaves alone."""
import codecs

from programs import ROOT
from yard_case import YardTest

UNTIDY = "const  A=1# café\nfn f(){\nreturn\n}"
TIDY = "const A = 1  # café\nfn f() {\n    return\n}\n"


class Fmt(YardTest):
    def test_the_examples_and_the_standard_library_are_formatted(self):
        self.tactus("fmt", "--check", ROOT / "games", ROOT / "replays", ROOT / "bench", ROOT / "content")

    def test_check_only_tells_and_a_second_run_changes_nothing(self):
        script = self.write("deep/in/a.tac", UNTIDY)
        self.assertEqual(self.json("fmt", "--check", self.scratch / "deep", status=1)["changed"], [str(script)])
        self.assertEqual(script.read_text(), UNTIDY)
        self.tactus("fmt", self.scratch / "deep")
        self.assertEqual(script.read_text(), TIDY)
        written = script.stat().st_ino
        self.assertEqual(self.json("fmt", script)["changed"], [])
        self.assertEqual(script.stat().st_ino, written)

    def test_a_file_keeps_its_encoding_and_line_ends(self):
        for mark, encoding in ((b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"),
                               (codecs.BOM_UTF16_BE, "utf-16-be")):
            for line_end in ("\n", "\r\n"):
                self.write(f"saved/{len(mark)}{encoding}{len(line_end)}.TAC.txt",
                           mark + UNTIDY.replace("\n", line_end).encode(encoding))
                self.write(f"wanted/{len(mark)}{encoding}{len(line_end)}.TAC.txt",
                           mark + TIDY.replace("\n", line_end).encode(encoding))
        self.assertEqual(self.json("fmt", "--check", self.scratch / "wanted")["files"], 8)
        self.tactus("fmt", self.scratch / "saved")
        for wanted in (self.scratch / "wanted").iterdir():
            self.assertEqual((self.scratch / "saved" / wanted.name).read_bytes(), wanted.read_bytes())

    def test_a_file_that_cannot_be_read_is_left_alone_and_the_others_are_done(self):
        bad = {"a.tac": b"const  A = (1\n", "b.tac": b"const  B = 1 # caf\xe9\n", "c.toml": b"const  C = 1"}
        files = [self.write(name, text) for name, text in {**bad, "d.tac": UNTIDY}.items()]
        errors = self.tactus("fmt", *files, status=2).stderr
        for expected in ("a.tac:1:14: expected ')'", "b.tac:1:19: this is not UTF-8", "not a script"):
            self.assertIn(expected, errors)
        self.assertEqual([file.read_bytes() for file in files], [*bad.values(), TIDY.encode()])


class LogicDigest(YardTest):
    def digest(self):
        return self.json("pack", self.game, "-o", self.scratch / "yard.tpk")["logic_digest"]

    def test_comments_leave_it_alone_and_faults_name_todays_line(self):
        self.write("yard/kit/package.toml", "")
        self.write("yard/kit/scripts/kit.tac", "object Unused { }\n")
        manifest = self.game / "game.toml"
        manifest.write_text(manifest.read_text() + '\n[packages]\nkit = "kit"\n')
        self.write("yard/scripts/bomb.tac", "import kit\n\nobject Lit { invariant now < 3 }\n")
        self.edit("on join(newcomer) {", "on join(newcomer) { spawn(Lit, (0, 0));")
        replay = self.scratch / "bomb.trp"
        self.assertIn("bomb.tac:3:", self.tactus("run", self.game, "--bots", 1, "--ticks", 9, "--record", replay,
                                                 status=1).stderr)
        before = self.digest()

        self.edit("import kit", "# Why.\n\nimport kit", "scripts/bomb.tac")
        self.write("yard/scripts/a_note.tac", "# Nothing but this.\n")
        manifest.write_text(manifest.read_text() + "# Try kit.Unused.\n")
        self.assertEqual(self.digest(), before)
        self.assertIn("bomb.tac:5:", self.tactus("run", self.scratch / "yard.tpk", "--bots", 1, status=1).stderr)
        self.assertIn("bomb.tac:5:", self.tactus("test", replay, "--game", self.game, status=1).stdout)

        self.edit("now < 3", "now < 4", "scripts/bomb.tac")
        self.assertNotEqual(self.digest(), before)
