#pragma once

#include "tests/render/stage.h"
#include "tests/support/files.h"

namespace tactus::client {

/// A game in flat colours, on disk, whose pictures can be worked out on paper.
///
/// The view is 160x90, and the level 640x192 on black, with green ground from y = 160 to 176. A blue tile at (160, 128)
/// lies behind the objects at half parallax, and a yellow one at (352, 144) in front of them. Each player's Pawn starts
/// with its bottom centre at (320, 160), and moves 2 pixels a tick. It is 8x8, and red on the side that it faces, white
/// on the other.
class Swatch {
public:
    enum Button : std::uint16_t { fire = 1, warp = 2, vanish = 4, shield = 8, dig = 16, build = 32 };
    static constexpr render::Color yellow = render::Color::rgb(0xFFFF00);
    static constexpr render::Color pink = render::Color::rgb(0xFF00FF);

    /// By path from the game's folder.
    using Files = std::vector<std::pair<std::string, std::string>>;

    /// `more` is added to game.toml. `files` are added to the game, or replace its own.
    explicit Swatch(const std::string& more = "", const Files& files = {});

    const std::filesystem::path& home() const { return folder_.path(); }
    std::filesystem::path path() const { return home() / "games/swatch"; }

private:
    test::TempDir folder_;
};

} // namespace tactus::client
