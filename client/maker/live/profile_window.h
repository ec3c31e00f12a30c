#pragma once

#include "client/source/recent_play.h"
#include "content/profile/profiler.h"

namespace tactus::client {

/// Where the time of the last seconds of a match went. They are played again under the profiler, so the match itself
/// pays nothing, and what bots take to think is left out.
content::Profile profile_recent_play(const RecentPlay& history, std::uint64_t last_tick);

/// The overlay's window for that.
class ProfileWindow {
public:
    /// `tick` is the one that shows.
    void draw(const RecentPlay& history, std::uint64_t tick);

private:
    std::optional<content::Profile> profile_;
};

} // namespace tactus::client
