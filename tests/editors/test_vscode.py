"""Keeps the editor extension in step with the compiler and with `tactus check`."""
import json
import re
import shutil

from programs import PLATFORMER, ROOT, ProgramTest

EXTENSION = ROOT / "editors/vscode"
COMPILER = ROOT / "content/script"
CONTRIBUTES = json.loads((EXTENSION / "package.json").read_text())["contributes"]
GRAMMAR = json.loads((EXTENSION / CONTRIBUTES["grammars"][0]["path"]).read_text())


def values_of(node, keys):
    if isinstance(node, dict):
        yield from (node[key] for key in keys if isinstance(node.get(key), str))
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from values_of(child, keys)


def highlighted_words():
    patterns = " ".join(values_of(GRAMMAR, ("match", "begin")))
    return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"\\.|\[[^\]]*\]", " ", patterns)))


def language_words():
    parser = "".join(path.read_text() for path in (COMPILER / "syntax").glob("parse_*.cpp"))
    keywords = re.findall(r'(?:\bat\(|accept\(|accept_on_line\(|expect\(|at_prefix\(tokens, |op == )"([a-z]+)"', parser)
    types = re.findall(r'\{"(\w+)", ValueKind::', (COMPILER / "check/symbols.cpp").read_text())
    return {*keywords, *types, "list", "string", "Stream", "true", "false", "none", "self", "super"}


class VsCodeTest(ProgramTest):
    def test_the_grammar_has_the_words_of_the_language_and_no_others(self):
        self.assertEqual(highlighted_words(), language_words())

    def test_everything_that_it_refers_to_is_there(self):
        self.assertEqual(CONTRIBUTES["grammars"][0]["scopeName"], GRAMMAR["scopeName"])
        self.assertEqual({name[1:] for name in values_of(GRAMMAR, ("include",))}, set(GRAMMAR["repository"]))
        configuration = json.loads((EXTENSION / CONTRIBUTES["languages"][0]["configuration"]).read_text())
        self.assertEqual(configuration["comments"]["lineComment"], "#")

    def test_the_problem_matcher_reads_what_check_writes(self):
        game = shutil.copytree(PLATFORMER, self.scratch / "game")
        (game / "scripts/bad.tac").write_text("\nconst BAD = nowhere_at_all\n")
        line = self.run_program("tactus", "check", game, "--format", "gcc", status=1).stdout.splitlines()[0]
        pattern = CONTRIBUTES["problemMatchers"][0]["pattern"]
        found = re.match(pattern["regexp"], line)
        self.assertEqual([found[pattern[part]] for part in ("file", "line", "column", "severity", "message")],
                         [str(game / "scripts/bad.tac"), "2", "13", "error", "unknown name 'nowhere_at_all'"])
