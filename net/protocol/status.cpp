#include "net/protocol/status.h"

#include "net/protocol/messages.h"
#include "status_generated.h"

#include <algorithm>
#include <bit>

namespace tactus::net {
namespace {

constexpr std::size_t query_bytes = 1196; // The longest datagram that a browser may send.
constexpr std::size_t max_text_bytes = 64;
constexpr std::size_t max_listed_rooms = 32;

Bytes head_of_reply(ByteSpan query) {
    Bytes head(query.begin(), query.begin() + status_head_bytes);
    std::ranges::copy(status_reply_mark, head.begin());
    return head;
}

std::uint64_t process_number() {
    static const std::uint64_t number = std::bit_cast<std::array<std::uint64_t, 4>>(random_key()).front();
    return number;
}

Bytes encode(const ServerStatus& status, std::span<const ServerStatus::Room> listed, Bytes reply) {
    flatbuffers::FlatBufferBuilder out;
    const auto text = [&](const std::string& words) {
        return out.CreateSharedString(printable(words, max_text_bytes));
    };
    std::vector<flatbuffers::Offset<wire::ListedRoom>> rooms;
    for (const ServerStatus::Room& room : listed) {
        rooms.push_back(wire::CreateListedRoom(out, text(room.name), text(room.game), text(room.level), room.players,
                                               room.seats, room.needs_password));
    }
    out.Finish(wire::CreateStatus(out, text(status.name), text(status.release), status.protocol, text(status.game),
                                  status.players, status.room_count, status.needs_ticket, status.is_draining,
                                  out.CreateVector(rooms), process_number()));
    std::copy_n(out.GetBufferPointer(), out.GetSize(), std::back_inserter(reply));
    return reply;
}

std::string text_of(const flatbuffers::String* words) {
    return words == nullptr ? "" : printable(words->str(), max_text_bytes);
}

} // namespace

std::string listed_text(std::string_view text) {
    return printable(text, max_text_bytes);
}

Bytes make_status_query() {
    Bytes query(query_bytes);
    std::copy_n(random_key().begin(), status_head_bytes, query.begin());
    std::ranges::copy(status_query_mark, query.begin());
    return query;
}

Bytes encode_status(const ServerStatus& status, ByteSpan query) {
    TACTUS_ASSERT(is_status_query(query));
    for (std::size_t listed = std::min(status.rooms.size(), max_listed_rooms) + 1; listed-- > 0;) {
        Bytes reply = encode(status, std::span(status.rooms).first(listed), head_of_reply(query));
        if (reply.size() <= std::min(query.size(), query_bytes)) {
            return reply;
        }
    }
    return {};
}

std::optional<ServerStatus> decode_status(ByteSpan reply, ByteSpan query) {
    TACTUS_ASSERT(is_status_query(query));
    if (reply.size() <= status_head_bytes + sizeof(flatbuffers::uoffset_t) || reply.size() > query.size() ||
        !std::ranges::equal(reply.first(status_head_bytes), head_of_reply(query))) {
        return std::nullopt;
    }
    const Bytes aligned(reply.begin() + status_head_bytes, reply.end());
    flatbuffers::Verifier verifier(aligned.data(), aligned.size());
    if (!wire::VerifyStatusBuffer(verifier)) {
        return std::nullopt;
    }
    const wire::Status& table = *wire::GetStatus(aligned.data());
    ServerStatus status{text_of(table.name()), text_of(table.release()), table.protocol(),     text_of(table.game()),
                        table.players(),       table.room_count(),       table.needs_ticket(), table.is_draining()};
    status.process = table.process();
    for (flatbuffers::uoffset_t i = 0; table.rooms() != nullptr && i < table.rooms()->size(); ++i) {
        const wire::ListedRoom& room = *table.rooms()->Get(i);
        status.rooms.push_back({text_of(room.name()), text_of(room.game()), text_of(room.level()), room.players(),
                                room.seats(), room.needs_password()});
    }
    return status;
}

} // namespace tactus::net
