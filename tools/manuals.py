#!/usr/bin/python3
"""Writes a program's man pages, and its bash and zsh completion, from its own --help: manuals.py PROGRAM FOLDER."""
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PROGRAMS = ("tactus", "tactus-server", "tactus-client")
SUMMARY_COLUMN = 30  # CLI11's.
PATH_VALUE = re.compile(r"FILE|DIR|PATH|GAME|MAP|SOCKET")


@dataclass
class Entry:
    """An option, a positional argument or a subcommand."""
    heading: str
    names: list[str]
    value: str
    summary: str

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if re.fullmatch(r"[a-z][\w-]*(\|[a-z][\w-]*)+", self.value) else []


@dataclass
class Command:
    words: list[str]
    summary: str
    usage: str
    entries: list[Entry] = field(default_factory=list)
    footer: list[str] = field(default_factory=list)
    subcommands: list["Command"] = field(default_factory=list)

    @property
    def options(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.names[0].startswith("-")]

    def family(self) -> Iterator["Command"]:
        yield self
        for subcommand in self.subcommands:
            yield from subcommand.family()


def read_entry(heading: str, line: str) -> Entry:
    """A summary starts at its column, unless what comes before it is too long: then it is on the next line."""
    first, _, rest = line.partition("\n")
    left, summary = (first, rest) if rest else (first[:SUMMARY_COLUMN], first[SUMMARY_COLUMN:])
    if rest and first[SUMMARY_COLUMN - 2:SUMMARY_COLUMN] == "  ":
        left, summary = first[:SUMMARY_COLUMN], first[SUMMARY_COLUMN:] + rest
    names, _, value = re.sub(r" (REQUIRED|\.\.\.|\(Env:\w+\)|(Needs|Excludes): .*)", "", left).strip().partition(" ")
    return Entry(heading, re.sub(r"\{\w*\}", "", names).split(","), value, " ".join(summary.split()))


def read_command(program: Path, words: list[str]) -> Command:
    text = subprocess.run([program, *words[1:], "--help"], stdout=subprocess.PIPE, text=True, check=True).stdout
    summary, _, text = text.partition("\nUsage: ")
    usage, _, text = text.partition("\n")
    text, examples, footer = text.partition("\nExamples:\n")
    command = Command(words, " ".join(summary.split()), usage.replace(str(program), program.name),
                      footer=(examples + footer).strip("\n").splitlines())
    heading = ""
    for line in re.split(r"\n(?!   )", text):
        if line.startswith("  "):
            command.entries.append(read_entry(heading, line))
        elif line:
            heading = line.rstrip(":")
    if not usage or not command.options:
        sys.exit(f"cannot read the help of {' '.join(words)}")
    command.subcommands = [read_command(program, words + entry.names[:1])
                           for entry in command.entries if entry.heading == "Subcommands"]
    return command


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace("`", r"\(ga")
    return r"\&" + re.sub(r"[^\x00-\x7f]", lambda letter: f"\\[u{ord(letter[0]):04X}]", text)


def man_page(command: Command, version: str) -> Iterator[str]:
    name = "-".join(command.words)
    yield f'.TH {name.upper()} 1 "" "Tactus {version}" "Tactus Manual"'
    yield from (".SH NAME", f"{name} \\- {roff(command.summary.rstrip('.'))}", ".SH SYNOPSIS", roff(command.usage))
    heading = ""
    for entry in command.entries:
        if entry.heading != heading:
            heading = entry.heading
            yield ".SH " + {"Positionals": "ARGUMENTS", "Subcommands": "COMMANDS"}.get(heading, heading.upper())
        yield from (".TP", f"\\fB{roff(', '.join(entry.names))}\\fR \\fI{roff(entry.value)}\\fR", roff(entry.summary))
    for line in command.footer:
        if line == "Examples:":
            yield ".SH EXAMPLES"
        elif line.startswith("  "):
            yield from (".EX", roff(line[2:]), ".EE")
        else:
            yield roff(line) if line else ".PP"
    others = ["-".join(other.words) for other in command.subcommands] + [each for each in PROGRAMS if each != name]
    yield from (".SH SEE ALSO", ".ad l", ".nh", ",\n".join(f"\\fB{roff(other)}\\fR(1)" for other in others))


def bash_completion(top: Command) -> Iterator[str]:
    name = top.words[0]
    function = "_" + name.replace("-", "_")
    paths = " | ".join(f"'{' '.join(command.words)}'" for command in top.family())
    yield f"""{function}() {{
    local word words command={name} current=${{COMP_WORDS[COMP_CWORD]}}
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$command $word" in {paths}) command+=" $word" ;; esac
    done
    case "$command/${{COMP_WORDS[COMP_CWORD - 1]}}/$current" in"""
    for command in top.family():
        path = " ".join(command.words)
        for option in command.options:
            if option.value:
                no_files = "" if PATH_VALUE.search(option.value) else "; compopt +o default 2>/dev/null"
                yield f"    '{path}/{option.names[-1]}/'*) words='{' '.join(option.choices)}'{no_files} ;;"
        yield f"    '{path}/'*/-*) words='{' '.join(option.names[-1] for option in command.options)}' ;;"
        if command.subcommands:
            yield f"    '{path}/'*) words='{' '.join(each.words[-1] for each in command.subcommands)}' ;;"
    yield f"""    esac
    mapfile -t COMPREPLY < <(compgen -W "${{words-}}" -- "$current")
}}
complete -o default -F {function} {name}"""


def zsh_quoted(text: str) -> str:
    return re.sub(r"([\\\[\]:])", r"\\\1", text).replace("'", r"'\''")


def zsh_completion(top: Command) -> Iterator[str]:
    yield f"#compdef {top.words[0]}"
    for command in top.family():
        function = "__" + "_".join(command.words)
        yield f"\n{function}() {{\n    local context state state_descr line\n    local -A opt_args\n    _arguments \\"
        for option in command.options:
            action = f"({' '.join(option.choices)})" if option.choices else (
                "_files" if PATH_VALUE.search(option.value) else " ")
            value = f":{zsh_quoted(option.value)}:{action}" if option.value else ""
            yield f"        '*{option.names[-1]}[{zsh_quoted(option.summary)}]{value}' \\"
        if command.subcommands:
            described = " ".join(f"'{each.words[-1]}:{zsh_quoted(each.summary)}'" for each in command.subcommands)
            yield f"""        '1: :->command' '*:: :->rest' && return
    local -a commands=({described})
    case $state in
    command) _describe command commands ;;
    rest) (($+functions[{function}_$line[1]])) && {function}_$line[1] ;;
    esac
}}"""
        else:
            yield "        '*:file:_files'\n}"
    yield f'\n__{top.words[0]} "$@"'


def main(program: Path, folder: Path) -> None:
    version = subprocess.run([program, "--version"], stdout=subprocess.PIPE, text=True, check=True).stdout.split()[-1]
    top = read_command(program, [program.name])
    files = {f"man/{'-'.join(command.words)}.1": man_page(command, version) for command in top.family()}
    files.update({program.name: bash_completion(top), f"_{program.name}": zsh_completion(top)})
    (folder / "man").mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
