#pragma once

#include "net/session/found_room.h"
#include "net/transport/datagram_port.h"

namespace tactus::net {

/// Asks servers for their status, all at once and again and again. No call blocks.
class ServerSurvey {
public:
    struct Answer {
        std::size_t server = 0; ///< An index.
        ServerStatus status;
        Time round_trip{}; ///< The best so far.
    };

    explicit ServerSurvey(std::vector<GameServer> servers, const Impairment& impairment = {});

    void update(Time now);

    /// Whether a nearer server than those that have answered is no longer to be expected.
    bool is_settled(Time now) const;

    /// Of those that this client could play on, the nearest first.
    std::vector<Answer> answers() const;
    /// Their listed rooms, in the same order.
    std::vector<FoundRoom> rooms() const;

    const std::vector<GameServer>& servers() const { return servers_; }

    /// The way to a server, which a page took time to open. The survey asks that one no more.
    Result<std::unique_ptr<DatagramPort>> take_port(std::size_t server);

private:
    struct Query {
        Bytes bytes;
        Time sent_at{};
    };
    struct Asked {
        std::unique_ptr<DatagramPort> port;
        std::vector<Query> queries; ///< Those that are unanswered, the oldest first.
        Time next_query{};
        std::optional<Answer> answer;
    };

    void read(std::size_t server, ByteSpan reply, Time now);

    std::vector<GameServer> servers_;
    Impairment impairment_;
    std::vector<Asked> asked_;
    std::optional<Time> settles_at_;
};

/// A client's port to a server, of the kind that this build has.
Result<std::unique_ptr<DatagramPort>> open_port_to(const Address& server, const Impairment& impairment);

} // namespace tactus::net
