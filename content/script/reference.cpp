#include "content/script/reference.h"

#include "content/script/check/symbols.h"
#include "content/script/standard_library.h"

#include <fmt/format.h>

namespace tactus::content {
namespace {

using namespace script;

std::string literal(ValueKind kind, Cell cell) {
    switch (kind) {
    case ValueKind::integer:
        return std::to_string(cell);
    case ValueKind::fixed:
        return to_string(sim::Fixed{cell});
    case ValueKind::vector:
        return fmt::format("({0}, {0})", to_string(sim::Fixed{cell}));
    case ValueKind::boolean:
        return cell != 0 ? "true" : "false";
    case ValueKind::type:
        return "Object";
    case ValueKind::name:
        return "\"\"";
    case ValueKind::tile:
        return "empty";
    case ValueKind::layers:
        return cell == 0 ? "[]" : (cell == 1 ? "[default]" : "every layer");
    default:
        return "none";
    }
}

std::string usage(const sim::Builtin& builtin) {
    std::string parameters;
    bool has_type = false;
    for (const sim::Parameter& parameter : builtin.used_parameters()) {
        parameters +=
            fmt::format("{}{}: {}", parameters.empty() ? "" : ", ", parameter.name, basic_type_name(parameter.kind));
        parameters += parameter.fallback ? " = " + literal(parameter.kind, *parameter.fallback) : "";
        has_type = has_type || parameter.kind == ValueKind::type;
    }
    std::string text = fmt::format("{}{}", builtin.has_subject ? "[other.]" : "", builtin.name);
    text += parameters.empty() ? "" : "(" + parameters + ")";
    if (builtin.result != ValueKind::nothing) {
        text += fmt::format(" -> {}{}", builtin.is_sequence ? "each " : "",
                            has_type && builtin.result == ValueKind::object ? "type" : basic_type_name(builtin.result));
    }
    return text;
}

std::string_view restriction(sim::Effect effect) {
    switch (effect) {
    case sim::Effect::draws_random:
        return "random";
    case sim::Effect::changes_own:
    case sim::Effect::changes_world:
        return "changes";
    case sim::Effect::steers:
        return "bots";
    default:
        return "";
    }
}

/// A bar would end a column.
std::string escaped_for_table(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        escaped += c == '|' ? "\\|" : std::string(1, c);
    }
    return escaped;
}

/// Each `##` line of std.tac is a heading, and the comment above each fn describes it.
std::string standard_library_section() {
    std::string section = "\n## The standard library\n\nThese need `import std`. They are written in the language, and "
                          "work on the object that calls them.\n";
    std::string comment;
    for (std::string_view rest = standard_library(); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line.starts_with("## ")) {
            section += fmt::format("\n#{}\n\n| Fn | What it does |\n|---|---|\n", line);
        } else if (line.starts_with("fn ")) {
            section += fmt::format("| `{}` |{} |\n", line.substr(3, line.rfind(" {") - 3), escaped_for_table(comment));
        }
        comment = line.starts_with("# ") ? comment.append(line.substr(1)) : "";
    }
    return section;
}

constexpr std::string_view introduction = R"(# Builtins and fields

Everything that the engine gives to scripts; [language.md](language.md) explains the language. This page is made from
the engine's tables with `tactus builtins > docs/builtins.md`. Units are pixels, ticks and degrees clockwise; y points down.

```tac
object Guard {
    state Watch {
        tick {
            let intruder = nearest(Guard)  # `-> type` gives an object of the type asked for
            if intruder and grounded {     # with no arguments to give, brackets can be left out
                vx = approach(vx, sign(intruder.x - x), step: 0.25)
            }
            for other in all(Guard) {      # `-> each` follows `for x in`
                other.hidden = false
            }
        }
    }
}
```

- `[other.]name` concerns the running object, or another one if it is written `other.name`.
- A parameter with `= value` can be left out. Where several builtins share a name, the first that fits is used.
- `text(...)`, `in_state(...)`, `int(...)` and `fixed(...)` are parts of the language, and are explained there.
- *changes* is not for bots, `allow` or `invariant`; *random* is not for `allow` or `invariant`; *bots* is only for bots.

## Fields

Written bare for the running object, or as `other.x`.

| Field | Type | Can be set | Meaning |
|---|---|---|---|
)";

std::vector<sim::FieldInfo> scripts_fields() {
    std::vector<sim::FieldInfo> all(2);
    all[0].name = "position";
    all[0].summary = "`x` and `y` together.";
    all[1].name = "velocity";
    all[1].summary = "`vx` and `vy` together.";
    for (sim::FieldInfo& pair : all) {
        pair.kind = ValueKind::vector;
        pair.access = sim::Access::write;
    }
    for (const sim::FieldInfo& field : sim::fields()) {
        if (field.access != sim::Access::none) {
            all.push_back(field);
        }
    }
    return all;
}

} // namespace

const std::vector<ReferenceEntry>& reference_entries() {
    static const std::vector<ReferenceEntry> entries = [] {
        std::vector<ReferenceEntry> all;
        for (const sim::FieldInfo& field : scripts_fields()) {
            all.push_back({field.name, fmt::format("{}: {}", field.name, basic_type_name(field.kind)), field.summary});
        }
        for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
            for (const sim::Builtin& builtin : group.builtins) {
                all.push_back({builtin.name, usage(builtin), builtin.summary, &builtin});
            }
        }
        return all;
    }();
    return entries;
}

std::string builtin_reference() {
    std::string page(introduction);
    for (const sim::FieldInfo& field : scripts_fields()) {
        page += fmt::format("| `{}` | {} | {} | {} |\n", field.name, basic_type_name(field.kind),
                            field.access == sim::Access::write ? "yes" : "no", escaped_for_table(field.summary));
    }
    for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
        page += fmt::format("\n## {}\n\n| Builtin | Use | What it does |\n|---|---|---|\n", group.title);
        for (const sim::Builtin& builtin : group.builtins) {
            page += fmt::format("| `{}` | {} | {} |\n", usage(builtin), restriction(builtin.effect),
                                escaped_for_table(builtin.summary));
        }
    }
    return page + standard_library_section();
}

} // namespace tactus::content
