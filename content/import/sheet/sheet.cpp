#include "content/import/sheet/sheet.h"

#include <algorithm>
#include <numeric>

namespace tactus::content::sheet {
namespace {

std::vector<std::uint32_t> frames_played(const Action& action) {
    std::vector<std::uint32_t> cycle = cycle_of(action);
    if (action.repeat == 0) {
        return cycle;
    }
    const auto passes = static_cast<std::size_t>(action.repeat);
    const std::size_t length = action.frames.size();
    const bool shares_ends = action.ping_pong && length > 1; // The frame that it turns on is shown once.
    std::vector<std::uint32_t> played(shares_ends ? passes * (length - 1) + 1 : passes * length);
    for (std::size_t i = 0; i < played.size(); ++i) {
        played[i] = cycle[i % cycle.size()];
    }
    return played;
}

} // namespace

std::vector<Action> playable_actions(const Sheet& sheet) {
    if (!sheet.actions.empty()) {
        return sheet.actions;
    }
    Action all{.name = "default", .frames = std::vector<std::uint32_t>(sheet.frames.size())};
    std::iota(all.frames.begin(), all.frames.end(), 0U);
    return {all};
}

std::vector<std::uint32_t> cycle_of(const Action& action) {
    std::vector<std::uint32_t> cycle = action.frames;
    if (action.ping_pong && cycle.size() > 2) {
        cycle.insert(cycle.end(), action.frames.rbegin() + 1, action.frames.rend() - 1);
    }
    return cycle;
}

std::vector<Step> schedule(const Sheet& sheet, const Action& action, std::int32_t ticks_per_second) {
    std::vector<Step> steps;
    std::int64_t exact_end = 0; // Thousandths of a tick.
    std::int64_t end = 0;
    for (const std::uint32_t index : frames_played(action)) {
        const Frame& frame = sheet.frames[index];
        exact_end +=
            frame.ticks > 0 ? std::int64_t{frame.ticks} * 1000 : std::int64_t{frame.milliseconds} * ticks_per_second;
        const std::int64_t ticks = std::max<std::int64_t>(1, (exact_end + 500) / 1000 - end);
        steps.push_back({index, static_cast<std::uint32_t>(ticks)});
        end += ticks;
    }
    return steps;
}

} // namespace tactus::content::sheet
