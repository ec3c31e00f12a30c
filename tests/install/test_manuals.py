"""The man pages and the shells' completion, against the programs themselves."""
import re
import shlex

from install_case import BUILD, InstallTest

MADE = BUILD / "manuals"


class Manuals(InstallTest):
    def bash_offers(self, line):
        words = line.split(" ")
        script = (f"source {shlex.quote(str(MADE / words[0] / words[0]))}; COMP_WORDS=({shlex.join(words)}); "
                  f'COMP_CWORD={len(words) - 1}; _{words[0].replace("-", "_")}; echo "${{COMPREPLY[@]}}"')
        return self.call("bash", "-c", script).split()

    def check(self, program, *words):
        help_text = self.run_program(program, *words, "--help").stdout
        flags = re.findall(r"^  (?:-\w,)?(--[\w-]+)", help_text, re.MULTILINE)
        self.assertCountEqual(self.bash_offers(" ".join([program, *words, "--"])), flags)

        source = MADE / program / "man" / ("-".join([program, *words]) + ".1")
        self.assertEqual(self.call("groff", "-man", "-ww", "-rLL=200n", "-z", source), "")
        page = " ".join(self.call("groff", "-man", "-rLL=500n", "-Tutf8", "-P-cbou", source).split())
        zsh = (MADE / program / f"_{program}").read_text().split("__" + "_".join([program, *words]) + "()")[1]
        for flag in flags:
            self.assertIn(f" {flag} ", page)
            self.assertIn(f"'*{flag}[", zsh.split("\n}")[0])
        for summary in re.findall(r"^.{28}  (\S.*)$", help_text, re.MULTILINE):
            self.assertIn(" ".join(summary.split()), page)

        listed = re.search(r"^Subcommands:\n((  .*\n)+)", help_text, re.MULTILINE)
        commands = re.findall(r"^  (\w[\w-]*)", listed[1], re.MULTILINE) if listed else []
        self.assertCountEqual(self.bash_offers(" ".join([program, *words, ""])), commands)
        return 1 + sum(self.check(program, *words, command) for command in commands)

    def test_every_command_and_flag_is_in_each(self):
        self.assertGreater(sum(map(self.check, ("tactus", "tactus-server", "tactus-client"))), 15)

    def test_bash_offers_what_fits(self):
        self.assertEqual(self.bash_offers("tactus replay ver"), ["verify"])
        self.assertEqual(self.bash_offers("tactus replay verify some/test --ga"), ["--game"])
        self.assertEqual(self.bash_offers("tactus-server game --feed "), ["state", "inputs"])

    def test_zsh_completes_at_a_prompt(self):
        script = f"""
            zmodload zsh/zpty
            zpty shell zsh -fi
            zpty -w shell 'fpath=({shlex.quote(str(MADE))}/*(/) $fpath); autoload compinit; compinit -uD'
            zpty -w shell 'tactus() {{ print "got:$*:"; }}; tactus-server() {{ tactus $*; }}'
            for line in 'tactus repl\\tver\\t--ga\\t' 'tactus-server --fee\\tinp\\t'; do
                zpty -w shell "$(print -- $line)"
                zpty -r shell heard '*got:[a-z-]*:*'
                print -r -- $heard
            done
            zpty -d shell"""
        heard = self.call("timeout", "--kill-after=5", 120, "zsh", "-fc", script)
        self.assertIn("got:replay verify --game:", heard)
        self.assertIn("got:--feed inputs:", heard)
