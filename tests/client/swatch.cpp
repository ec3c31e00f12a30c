#include "tests/client/swatch.h"

namespace tactus::client {
namespace {

constexpr std::string_view settings = R"(name = "Swatch"
view.size = [160, 90]
look.mouse = true
buttons = { fire = { keys = ["z", "mouse_left"], pad = "a" }, warp = "1", vanish = "2", shield = "3", dig = "4", build = "5" }
local_players = [{ move = { left = "j", right = "l", up = "i", down = "k" }, buttons = { fire = "n" } }]
effects.puff = { count = 1, life = 10, speed = 0, size = 4, color = "#ff00ff" }
scoreboard = { columns = [{ title = "Shots", text = "{player.shots}" }], sort_by = ["player.shots"] }
)";

constexpr std::string_view swatch_script = R"(
player var shots = 0
world var time_left = 3660

match {
    on join(newcomer) { control(newcomer, spawn(Pawn, (320, 160))) }
}

object Marker {}

object Pawn {
    sheet "sprites/pawn.toml"
    var target: vec
    var share = 0.125

    state Walk {
        tick {
            velocity = stick * 2
            facing = sign(axis_x)
            if pressed(fire) {
                player.shots += 1
                target = aim
                effect("puff", (20, -20))
                sound "blip"
            }
            if pressed(warp) { teleport(position + (40, 0)) }
            hidden = held(vanish)
            if pressed(shield) { invulnerable = 60 }
            if pressed(dig) { set_tile(position + (0, 8), empty) }
            if pressed(build) { set_tile(position + (-24, -24), solid) }
        }
    }
}
)";

std::string png_of(const render::Image& image) {
    const std::vector<std::uint8_t> bytes = render::encode_png(image).value();
    return {bytes.begin(), bytes.end()};
}

render::Image stripes(render::IVec2 size, const std::vector<render::Color>& colors) {
    render::Image image({size.x * static_cast<int>(colors.size()), size.y});
    for (std::size_t index = 0; index < colors.size(); ++index) {
        image.paste(render::Image(size, colors[index]), {size.x * static_cast<int>(index), 0});
    }
    return image;
}

/// `count` tiles in a row from a cell.
std::string layer(const std::string& attributes, render::IVec2 from, int count, int tile) {
    std::string cells;
    for (int index = 0; index < 40 * 12; ++index) {
        const int along = index - (from.y * 40 + from.x);
        cells += (index == 0 ? "" : ",") + std::to_string(along >= 0 && along < count ? tile : 0);
    }
    return "<layer " + attributes + R"( width="40" height="12"><data encoding="csv">)" + cells + "</data></layer>";
}

std::string level() {
    return R"(<map orientation="orthogonal" width="40" height="12" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="3" columns="3">
<image source="tiles.png" width="48" height="16"/>
<tile id="0"><properties><property name="physics" value="solid"/></properties></tile></tileset>)" +
           layer(R"(name="far" parallaxx="0.5")", {10, 8}, 1, 2) + layer(R"(name="ground")", {0, 10}, 40, 1) +
           R"(<objectgroup name="things"><object id="1" type="Marker" x="0" y="0"><point/></object></objectgroup>)" +
           layer(R"(name="near")", {22, 9}, 1, 3) + "</map>";
}

} // namespace

Swatch::Swatch(const std::string& more, const Files& files) {
    const std::filesystem::path game = "games/swatch";
    folder_.write(game / "game.toml", std::string(settings) + more);
    folder_.write(game / "scripts/pawn.tac", swatch_script);
    folder_.write(game / "levels/field.tmx", level());
    folder_.write(game / "levels/tiles.png", png_of(stripes({16, 16}, {render::green, render::blue, yellow})));
    folder_.write(game / "sprites/pawn.png", png_of(stripes({4, 8}, {render::white, render::red})));
    folder_.write(game / "sprites/pawn.toml", "frame_size = [8, 8]\nbody = [0, 0, 8, 8]\nactions.idle.frames = [0]\n");
    for (const auto& [name, contents] : files) {
        folder_.write(game / name, contents);
    }
    std::filesystem::create_directory(path() / "sounds");
    std::filesystem::copy_file(test::source_dir() / "games/platformer/sounds/music/grotto.ogg",
                               path() / "sounds/blip.ogg");
}

} // namespace tactus::client
