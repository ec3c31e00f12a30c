#!/usr/bin/python3
"""Writes the little of Unicode's CLDR that languages.cpp needs, from Babel's copy of it, as a C++ header."""
import sys
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_global
from babel.plural import PluralRule, to_gettext

CATEGORIES = ["zero", "one", "two", "few", "many", "other"]
USUAL_NUMBERS = range(200)  # Every category that is not kept for millions has a number among these.
MILLION = 1_000_000


def code(identifier: str) -> str:
    return identifier.lower().replace("_", "-")


def without_script(identifier: str) -> str:
    return "_".join(part for part in identifier.split("_") if len(part) != 4)


def pairs(name: str, table: dict[str, str]) -> str:
    rows = sorted((code(key), code(value)) for key, value in table.items())
    return (f"inline constexpr Pair {name}[] = {{\n"
            + "".join(f'    {{"{key}", "{value}"}},\n' for key, value in rows) + "};\n")


def plural_rule(rule: PluralRule) -> str:
    """The fields of a PluralRule. Its forms are the categories that whole numbers reach."""
    examples: dict[str, int] = {}
    for number in [*USUAL_NUMBERS[1:], 0]:
        examples.setdefault(rule(number), number)
    forms = [category for category in CATEGORIES if category in examples]
    described = "|".join(f"{category} ({examples[category]})" for category in forms)
    usual = len(forms)
    if rule(MILLION) not in forms:
        forms.append(rule(MILLION))
    # The expression gives an index among all of the rule's categories, those of fractions included.
    expression = to_gettext(rule).split("plural=")[1]
    to_form = [forms.index(category) if category in forms else 0
               for category in CATEGORIES if category in rule.tags or category == "other"]
    return (f'{usual}, {len(forms)}, {str("zero" in forms).lower()}, "{described}", {{{str(to_form)[1:-1]}}}, '
            f"[](std::uint64_t n) -> std::size_t {{ return {expression} }}")


def header() -> str:
    identifiers = localedata.locale_identifiers()
    languages = sorted(name for name in identifiers if "_" not in name and name != "root")
    parents = {without_script(child): without_script(parent)
               for child, parent in get_global("parent_exceptions").items()
               if parent != "root" and ("_" in without_script(child) or "_" not in child)}
    aliases = {old: new for old, new in get_global("language_aliases").items()
               if old.isalpha() and old not in languages and new.split("_")[0] in languages}
    likely = {short: full for short, full in get_global("likely_subtags").items() if short.split("_")[0] in languages}

    rules = {name: plural_rule(Locale.parse(name).plural_form) for name in languages
             if "plural_form" in localedata.load(name, merge_inherited=False)}
    for name in set(parents.values()) & set(identifiers):
        if (rule := plural_rule(Locale.parse(name).plural_form)) != rules.get(name.split("_")[0]):
            rules[name] = rule
    distinct = sorted(set(rules.values()))

    return """// Made by cldr_tables.py from the Unicode CLDR, which is under the Unicode licence.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tactus::content::cldr {

struct Pair {
    std::string_view key;
    std::string_view value;
};

struct PluralRule {
    std::size_t usual_forms;
    std::size_t all_forms;
    bool has_zero;
    std::string_view description;
    std::array<std::uint8_t, 6> form_of_category;
    std::size_t (*category_of)(std::uint64_t);
};

struct PluralLanguage {
    std::string_view key;
    std::size_t rule;
};

// A rule's exponent, which a number that is written in full does not have.
inline constexpr int c = 0;
inline constexpr int e = 0;

""" + "\n".join([
        pairs("aliases", aliases),
        pairs("likely_subtags", likely),
        pairs("parents", parents),
        "inline constexpr PluralRule plural_rules[] = {",
        *(f"    {{{rule}}}," for rule in distinct),
        "};\n\ninline constexpr PluralLanguage plural_languages[] = {",
        *(f'    {{"{code(name)}", {distinct.index(rules[name])}}},' for name in sorted(rules, key=code)),
        "};\n\n} // namespace tactus::content::cldr\n",
    ])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(header(), encoding="utf-8")
