#pragma once

#include "record/playback.h"

#include <functional>

namespace tactus::record {

/// Carries inputs from one version of a game to another, by the names of buttons, levels, commands, options and saved
/// variables. Whatever the second lacks is dropped. Both games must outlive it.
class Translation {
public:
    Translation(const sim::Game& from, const sim::Game& to);

    /// no_index if there is no such level.
    std::uint16_t level(std::uint64_t from) const;

    /// Valid until the next call.
    std::span<const sim::Input> operator()(std::span<const sim::Input> inputs);

private:
    /// False if the second game has no such input.
    bool translate(sim::Input& input) const;

    const sim::Game& from_;
    const sim::Game& to_;
    std::vector<std::uint16_t> buttons_;
    std::vector<std::uint16_t> levels_;
    std::vector<sim::Input> translated_;
};

/// The level of `game` that a replay starts on. It fails for a replay that cannot be played on `game` from tick 0.
Result<std::uint16_t> starting_level(const Playback& replay, const sim::Game& game);

using StepVisitor = std::function<Result<void>(std::span<const sim::Input>)>;

/// Hands over the inputs of the steps from tick `from` up to tick `to`, as `game` numbers them.
Result<void> visit_steps(Playback& replay, const sim::Game& game, std::uint64_t from, std::uint64_t to,
                         const StepVisitor& visit);

} // namespace tactus::record
