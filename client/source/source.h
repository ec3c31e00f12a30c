#pragma once

#include "base/result.h"
#include "client/source/world_view.h"

namespace tactus::client {

/// Where the worlds to draw come from: a match on this machine, a server, or a replay.
class Source {
public:
    struct Status {
        net::Phase phase = net::Phase::playing;
        net::Progress progress;
        std::string end_reason;
        bool has_failed = false;
        net::LinkTrouble trouble = net::LinkTrouble::none;
        std::uint32_t tries = 0; ///< At getting back in, while the link is down.
        net::Remedy remedy = net::Remedy::none;
    };

    /// A line for the player to read.
    struct Message {
        std::string text;
        bool is_problem = false;
        /// Of a notice that is worded in the player's language, with `argument` as its {name}. `text` is the English.
        std::string key;
        std::string argument;
        std::string from; ///< Who wrote a line of chat, which is then all of `text`.
        bool is_team = false;
    };

    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// Call it every frame. It ends the life of the last WorldView.
    virtual void advance(float seconds) = 0;
    /// Leaves, and finishes any recording.
    virtual Result<void> close() { return {}; }

    virtual Status status() const = 0;
    /// Null until it is known.
    virtual std::shared_ptr<const content::LoadedGame> game() const = 0;
    /// None until there is a world.
    virtual std::optional<WorldView> view() const = 0;

    /// Each gives what has come since it was last called.
    virtual net::ViewEvents take_events() = 0;
    virtual std::vector<Message> take_messages() = 0;
};

} // namespace tactus::client
