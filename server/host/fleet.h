#pragma once

#include "net/protocol/messages.h"
#include "net/protocol/status.h"

namespace tactus::server {

/// Other servers, that a front sends its players on to. No call blocks, and any thread may make one.
class Fleet {
public:
    struct Question {
        net::PeerId peer = 0;
        net::Opening opening = net::Opening::none;
        std::string code; ///< Without an opening.
        std::uint32_t seats = 1;
    };
    struct Answer {
        net::PeerId peer = 0;
        std::optional<net::message::Directions> directions;
        bool has_failed = false; ///< It could not find out.
    };

    Fleet() = default;
    Fleet(const Fleet&) = delete;
    Fleet& operator=(const Fleet&) = delete;
    virtual ~Fleet() = default;

    /// Each question gets one answer.
    virtual void ask(Question question) = 0;
    virtual std::vector<Answer> take_answers() = 0;

    /// The public ones, as of a few seconds ago. They do not name their game.
    virtual std::vector<net::ServerStatus::Room> rooms() const = 0;
};

} // namespace tactus::server
