#include "bench/growth/scene.h"

#include "base/assert.h"
#include "os/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::bench {
namespace {

constexpr int storey_rows = 6;
constexpr int columns = 100;
constexpr int callers_a_storey = 50;

std::string argument_for(const sim::Parameter& parameter) {
    using enum sim::ValueKind;
    switch (parameter.kind) {
    case integer:
        return "1";
    case fixed:
        return parameter.name == "range" ? "64.0" : "1.0";
    case boolean:
        return "false";
    case vector:
        return parameter.name == "to"                               ? "position + (40, 0)"
               : parameter.name == "at" || parameter.name == "from" ? "position"
                                                                    : "(1, 0)";
    case object:
        return "partner";
    case player:
        return "visitor";
    case tile:
        return "Tile.water";
    case level:
        return "level";
    case path:
        return "track";
    case type:
        return "Prop";
    case action:
        return "\"idle\"";
    case button:
        return "jump";
    default:
        return "\"hand\"";
    }
}

std::string map_of(int count) {
    const int rows = count / callers_a_storey * storey_rows;
    std::string cells;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const bool is_solid = column == 0 || column == columns - 1 || row % storey_rows == storey_rows - 1;
            const bool is_slope = row % storey_rows == storey_rows - 2 && column % 20 == 10;
            cells += is_solid ? "1," : is_slope ? "2," : "0,";
        }
    }
    cells.pop_back();
    return fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="dots.bmp" width="32" height="16"/>
<tile id="0"><properties><property name="physics" value="solid"/></properties></tile>
<tile id="1"><properties><property name="physics" value="solid"/></properties>
<objectgroup><object id="1" x="0" y="0"><polygon points="0,16 8,8 16,16"/></object></objectgroup></tile></tileset>
<layer id="1" name="ground" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>
<objectgroup><object id="1" type="Track" x="0" y="0"><properties><property name="line" type="object" value="2"/>
</properties><point/></object><object id="2" x="0" y="0"><polyline points="0,0 16,0 16,16"/></object></objectgroup></map>)",
                       columns, rows, cells);
}

constexpr std::string_view cast = R"(
world var visitor: Player
world var track: Path

object Track { var line: Path; on spawn { track = line } }
object Prop { body { size (6, 6), gravity 0.25, separation 0.5 }; on hit { } }
object Crate { body { size (14, 14), gravity 0.25, pushable } }
object Lift {
    body { size (24, 4), kinematic, one_way }
    state Move { tick { vy = if now % 20 < 10 then 0.5 else -0.5 } }
}

match {
    on join(newcomer) { visitor = newcomer }
    on level {
        for index in 0..COUNT {
            let at = (32 + index % 50 * 30, index / 50 * 96 + 70)
            let caller = spawn(Caller, at)
            caller.partner = spawn(Prop, at + (12, 0))
            if index % 10 == 0 { spawn(Crate, at - (0, 30)); spawn(Lift, at + (60, -40)) }
        }
    }
}

object Caller {
    sheet "dots.toml"
    body { size (8, 8), gravity 0.25, separation 0.5 }
    attack body { repeat 2 }
    var partner: Prop
    var found = 0
    on spawn { vx = 1 }
    on touch(other: Prop) { found += 1 }
    state Idle { }
)";

} // namespace

std::optional<std::string> call_of(const sim::Builtin& builtin) {
    constexpr std::array others = {"change_level", "resize_level",  "fill_cells", "stamp",      "hit_damage",
                                   "hit_guarded",  "hit_knockback", "erase_save", "erase_world"};
    if (builtin.effect == sim::Effect::steers || std::ranges::find(others, builtin.name) != others.end()) {
        return std::nullopt;
    }
    std::string arguments;
    for (const sim::Parameter& parameter : builtin.used_parameters()) {
        if (!parameter.fallback) {
            arguments += (arguments.empty() ? "" : ", ") + argument_for(parameter);
        }
    }
    const std::string call = fmt::format("{}({})", builtin.name, arguments);
    if (builtin.is_sequence) {
        // All that each Caller finds would be a job that itself grows with the square.
        return fmt::format("for each in {} {{ found += 1; if {} {{ break }} }}", call, builtin.name == "all");
    }
    return builtin.result == sim::ValueKind::nothing ? call : "let result = " + call;
}

void write_scene(const std::filesystem::path& folder, int count) {
    std::string script = fmt::format("const COUNT = {}\n{}", count, cast);
    for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
        for (const sim::Builtin& builtin : group.builtins) {
            if (const std::optional<std::string> call = call_of(builtin)) {
                script += fmt::format("    state Call{} {{ tick {{ {} }} }}\n", builtin.id, *call);
            }
        }
    }
    using namespace std::string_literals;
    const std::string picture = "BM\x36\6\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x20\0\0\0\x10\0\0\0\1\0\x18\0"s +
                                std::string(24 + std::size_t{32} * 16 * 3, '\0');
    const auto write = [&](const char* name, const std::string& text) {
        TACTUS_ASSERT(os::write_file(folder / name, text, {.makes_folders = true, .waits_for_disk = false}));
    };
    write("game.toml", "name = 'Growth'\nmax_objects = 200_000\nbuttons.jump = 'space'\neffects.hand.count = 1\n"
                       "tiles.brick = { like = 'solid', properties = { hand = 1 } }\n");
    write("sounds/hand.wav",
          "RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\2\0\0\0\x80\x80"s);
    write("dots.toml", "image = 'levels/dots.bmp'\nframe_size = [16, 16]\n"
                       "actions.idle.frames = [{ cell = 0, points = { hand = [1, 1] } }]\n");
    write("levels/dots.bmp", picture);
    write("levels/field.tmx", map_of(count));
    write("scripts/callers.tac", script + "}\n");
}

} // namespace tactus::bench
