#pragma once

#include "net/protocol/messages.h"
#include "net/session/server_survey.h"

namespace tactus::net {

/// Leads one Connection to its room: to the nearest of several servers, to the next if that one refuses, and on to
/// where a fleet's front sends it. Afterwards it knows how to invite others there.
class RoomFinder {
public:
    struct Wish {
        std::vector<GameServer> servers; ///< One at least.
        Opening opening = Opening::none;
        std::uint32_t seats = 1;
        Impairment impairment;
        std::string page; ///< The URL that links begin with. If it is empty, that of the server's own page.
    };

    explicit RoomFinder(Wish wish);

    /// Empty unless it has entered a room that has one.
    const std::string& code() const { return code_; }
    const std::string& link() const { return link_; }
    /// The one that it is trying, or has reached. For a fleet, that is its front.
    const GameServer& server() const { return wish_.servers[chosen_]; }

    // The rest is for the Connection.

    struct Way {
        std::unique_ptr<Transport> transport;
        GameServer server;
    };
    /// Nothing while it is still choosing.
    std::optional<Result<Way>> find_way(Time now);

    void add_wish_to(message::Join& join) const;

    /// Returns whether they lead to another server, which must have the same key.
    bool follow(const message::Directions& directions, const Key& key);

    /// Returns whether there is another server to try. If not, `reason` becomes that of the first that failed.
    bool give_up_server(std::string& reason);

    void note_room(const std::string& room, const Key& key);

private:
    void rank_servers();

    Wish wish_;
    std::optional<ServerSurvey> survey_; ///< Until there is an order.
    std::vector<std::size_t> untried_;   ///< Indices of servers, the best first.
    std::size_t chosen_ = 0;
    std::optional<GameServer> sent_to_;
    message::Directions ports_; ///< Of the chosen server.
    std::string first_failure_;
    std::string code_;
    std::string link_;
};

} // namespace tactus::net
