#include "cli/scenario/export.h"

#include "cli/scenario/controls.h"
#include "cli/scenario/text_map.h"
#include "content/save/inputs.h"
#include "content/save/save_codec.h"
#include "content/text/diagnostics.h"
#include "record/translation.h"
#include "sim/save.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tactus::cli {
namespace {

bool is_digital(std::int8_t axis) {
    return axis == 0 || axis == sim::Controls::axis_max || axis == -sim::Controls::axis_max;
}

/// A path or a name, in quotes if a scenario would read it otherwise without them.
std::string as_name(const std::string& name) {
    if (name.find_first_of("#\"") == std::string::npos && !name.starts_with(' ') && !name.ends_with(' ')) {
        return content::printable(name);
    }
    std::string quoted = "\"";
    for (const char c : content::printable(name)) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

class Transcriber {
public:
    explicit Transcriber(const content::LoadedGame& game)
        : loaded_(game), game_(game.logic), seats_(game_.max_players), identities_(game_.max_players) {
        can_name_directions_ = std::ranges::all_of(
            directions, [&](std::string_view name) { return control_named(game_, name)->buttons == 0; });
    }

    void step(std::span<const sim::Input> inputs) {
        steered_.clear();
        for (const sim::Input& input : inputs) {
            transcribe(input);
        }
        ++ticks_waited_;
    }

    std::string finish() {
        write_wait();
        finish_load();
        return std::move(text_);
    }

private:
    void write_wait() {
        if (ticks_waited_ != 0) {
            text_ += fmt::format("wait {}\n", ticks_waited_);
        }
        ticks_waited_ = 0;
    }

    void write(std::uint16_t seat, std::string_view verb, std::string_view rest) {
        write_wait();
        text_ += fmt::format("{}{}{}\n", seat == 0 ? "" : fmt::format("player {} ", seat + 1), verb,
                             content::printable(rest));
    }

    void write_named(std::uint16_t seat, std::string_view verb, const sim::Input& input) {
        if (const std::string text = content::input_text(game_, input); !text.empty()) {
            write(seat, verb, text);
        }
    }

    void write_load(const sim::Input& input) {
        finish_load();
        write(0, "load", "");
        load_ = {text_.size(), sim::cells_to_load(input)};
        text_ += "end\n";
        known_players_.clear();
        for (const sim::SavedCell& cell : load_->cells) {
            known_players_.insert(cell.key);
        }
    }

    /// A scenario has no host. Its `load` holds all who join later, and its world remembers those who leave.
    void add_to_load(const sim::Input& recall) {
        const std::vector<sim::SavedCell> cells = sim::cells_to_load(recall);
        const auto is_seated = [this](const sim::SavedCell& cell) {
            return std::ranges::count(identities_, cell.key) != 0;
        };
        if (std::ranges::any_of(cells, is_seated)) {
            write_wait();
            text_ +=
                "# Here the host undid a stand-in's changes to a player's saved variables. A scenario cannot, so what "
                "follows may play differently.\n";
        }
        const auto is_left_out = [this](const sim::SavedCell& cell) {
            return !load_ || known_players_.contains(cell.key);
        };
        if (!loaded_.settings.carried.empty() && std::ranges::any_of(cells, is_left_out)) {
            write_wait();
            text_ +=
                "# Here a player brought carried values. A scenario cannot, so what follows may play differently.\n";
        }
        for (const sim::SavedCell& cell : cells) {
            if (load_ && !known_players_.contains(cell.key)) {
                load_->cells.push_back(cell);
            }
        }
    }

    void finish_load() {
        if (load_) {
            text_.insert(load_->place, content::save_text(content::document_of(loaded_, std::move(load_->cells))));
        }
    }

    /// An input that does nothing is left out.
    void transcribe(const sim::Input& input) {
        if (input.kind == sim::Input::Kind::change_level) {
            if (input.value < game_.levels.size()) {
                write(0, "enter ", as_name(game_.levels[static_cast<std::size_t>(input.value)].name));
            }
            return;
        }
        if (input.kind == sim::Input::Kind::option) {
            return write_named(0, "option ", input);
        }
        if (input.kind == sim::Input::Kind::load) {
            return write_load(input);
        }
        if (input.kind == sim::Input::Kind::recall) {
            return add_to_load(input);
        }
        if (input.kind == sim::Input::Kind::edit) {
            write_wait();
            text_ += "# Here the inspector edited a value. A scenario cannot, so what follows may play differently.\n";
            return;
        }
        if (input.kind == sim::Input::Kind::forget || input.player >= seats_.size() ||
            seats_[input.player].has_value() == (input.kind == sim::Input::Kind::join)) {
            return;
        }
        std::optional<sim::Controls>& held = seats_[input.player];
        if (input.kind == sim::Input::Kind::join) {
            write(input.player,
                  input.is_of_owner() ? "join owner"
                  : input.is_of_bot() ? "join bot"
                                      : "join",
                  input.value == input.player + 1U ? "" : fmt::format(" {}", input.value));
            held.emplace();
            identities_[input.player] = input.value;
            known_players_.insert(input.value);
        } else if (input.kind == sim::Input::Kind::leave) {
            write(input.player, "leave", "");
            held.reset();
            identities_[input.player].reset();
        } else if (input.kind == sim::Input::Kind::stand_in) {
            write(input.player, input.value != 0 ? "bot" : "person", "");
        } else if (input.kind == sim::Input::Kind::owner) {
            write(input.player, input.value != 0 ? "owner" : "guest", "");
        } else if (input.kind == sim::Input::Kind::lag) {
            write(input.player, "lag ", std::to_string(std::min<std::uint64_t>(input.value, sim::max_lag(game_))));
        } else if (input.kind == sim::Input::Kind::command) {
            write_named(input.player, "send ", input);
        } else if (input.controls != *held) {
            if (!steered_.insert(input.player).second) {
                write(input.player, "sample", "");
            }
            change_controls(input.player, *held, input.controls);
            held = input.controls;
        }
    }

    void change_controls(std::uint16_t seat, const sim::Controls& before, const sim::Controls& now) {
        std::string released;
        std::string held;
        for (std::size_t button = 0; button < game_.buttons.size(); ++button) {
            if ((static_cast<unsigned>(before.buttons ^ now.buttons) >> button & 1U) != 0) {
                ((unsigned{now.buttons} >> button & 1U) != 0 ? held : released) += ' ' + game_.buttons[button];
            }
        }
        const auto differ = [&](std::size_t axis) { return before.axes[axis] != now.axes[axis]; };
        if (can_name_directions_ && is_digital(now.axes[0]) && is_digital(now.axes[1])) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const std::int8_t pushed = now.axes[axis] != 0 ? now.axes[axis] : before.axes[axis];
                if (differ(axis)) {
                    (now.axes[axis] != 0 ? held : released)
                        .append(" ")
                        .append(directions[2 * axis + (pushed > 0 ? 1 : 0)]);
                }
            }
        } else if (differ(0) || differ(1)) {
            write(seat, "stick", fmt::format(" {} {}", now.axes[0], now.axes[1]));
        }
        if (differ(2) || differ(3)) {
            write(seat, "look", fmt::format(" {} {}", now.axes[2], now.axes[3]));
        }
        if (before.aim_x != now.aim_x || before.aim_y != now.aim_y) {
            write(seat, "aim", fmt::format(" {} {}", now.aim_x, now.aim_y));
        }
        if (!released.empty()) {
            write(seat, "release", released);
        }
        if (!held.empty()) {
            write(seat, "hold", held);
        }
    }

    struct Load {
        std::size_t place = 0; ///< In `text_`, for its JSON.
        std::vector<sim::SavedCell> cells;
    };

    const content::LoadedGame& loaded_;
    const sim::Game& game_;
    bool can_name_directions_ = true;                      ///< No button has taken a direction's name.
    std::vector<std::optional<sim::Controls>> seats_;      ///< Nothing for an empty one.
    std::vector<std::optional<std::uint64_t>> identities_; ///< By seat.
    std::set<std::uint16_t> steered_;                      ///< The seats whose controls have changed in this step.
    std::optional<Load> load_;                             ///< The last.
    std::set<std::uint64_t> known_players_;                ///< Who are in it, or have joined since.
    std::uint64_t ticks_waited_ = 0;
    std::string text_;
};

} // namespace

Result<std::string> export_scenario(record::Playback& replay, const std::string& game, const std::string& level_file) {
    const sim::Game& logic = replay.game().logic;
    const Result<std::uint16_t> level = record::starting_level(replay, logic);
    if (!level) {
        return level.error();
    }
    Transcriber transcriber(replay.game());
    const Result<void> read = record::visit_steps(replay, logic, 0, replay.contents().last_tick, [&](auto inputs) {
        transcriber.step(inputs);
        return Result<void>();
    });
    if (!read) {
        return read.error();
    }
    const std::string map = text_map_lines(replay.game());
    std::string text = game.empty() ? "" : fmt::format("game {}\n", as_name(game));
    if (map.empty()) {
        text += fmt::format("level {}\n", as_name(level_file.empty() ? logic.levels[*level].name : level_file));
    }
    return text + fmt::format("seed {}\nplayers 0\n{}\n", replay.contents().seed, map) + transcriber.finish();
}

} // namespace tactus::cli
