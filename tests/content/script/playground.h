#pragma once

#include "content/script/compile.h"
#include "sim/step.h"

#include <gmock/gmock.h>

#include <map>

namespace tactus::test {

using Lines = std::vector<std::string>;

/// Compiles scripts into a small hand-made game, and plays it.
///
/// The game has the buttons jump and attack; the levels first and, to its right, second; the sound "coin", the effect
/// "dust" and the palettes "blue" and "red"; the tile kinds solid `#`, one_way `-`, ladder `H`, back_wall `%`, hazard
/// `^` and ice `~`, which has the property `slippery`; an open and a closed path; and two sheets. "sprites/hero.json"
/// has the actions idle, walk, wall_slide and swing, and "sprites/beetle.json" has walk and die. In a map, `@` places
/// the type Main at the bottom middle of a cell of 16 pixels.
class Playground {
public:
    /// The first file is compiled, and the others can be imported.
    using Files = std::vector<std::pair<std::string, std::string>>;

    explicit Playground(const std::string& source, const Lines& map = {"@"});
    Playground(const Files& files, const Lines& map);

    /// Empty if it compiled and passed the verifier. Otherwise each error, as "line:column: message".
    Lines errors;
    Lines text_uses; ///< "line:column: key"
    content::Diagnostics diagnostics;
    sim::Game game;
    sim::World world;
    sim::Controls controls; ///< The first player's, once they have joined.

    void step(int ticks = 1, std::vector<sim::Input> inputs = {});
    void join(std::uint16_t seat = 0) { step(1, {{.kind = sim::Input::Kind::join, .player = seat}}); }

    /// What has been logged since the last call. Errors are "error: ...", and faults "fault at line N: ...".
    Lines logs() { return std::exchange(logs_, {}); }

    /// A field or variable of the first object of a type, as text.
    std::string value(std::string_view name, std::string_view type = "Main") const;
    double number(std::string_view name) const { return std::stod(value(name)); }
    const sim::ObjectType& type(std::string_view name) const;

private:
    void collect();

    Lines logs_;
};

/// The logs of a game's start and its first ticks.
Lines play(const std::string& source, int ticks = 0);

/// The logs of statements that run in Main's spawn handler.
Lines run(const std::string& statements, const std::string& declarations = "");

/// `$` marks where the only error's caret goes.
void expect_error(std::string source, const std::string& message);

} // namespace tactus::test
