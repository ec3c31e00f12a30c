#include "net/protocol/messages.h"

#include "base/assert.h"
#include "base/printable.h"
#include "content/text/unicode.h"
#include "net/protocol/ticket.h"
#include "protocol_generated.h"

#include <algorithm>
#include <cstring>

namespace tactus::net {
namespace {

constexpr std::size_t max_feature_bytes = 64;
constexpr std::size_t max_host_bytes = 253;
constexpr std::size_t max_room_bytes = 64; // More than a name may have, so that a long one is not taken for another.
constexpr flatbuffers::uoffset_t max_list_items = 256;

using Strings = flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>;

class Encoder {
public:
    Bytes encode(const Message& message) {
        std::visit([this](const auto& body) { write(body); }, message);
        return {out_.GetBufferPointer(), out_.GetBufferPointer() + out_.GetSize()};
    }

private:
    template <typename Table>
    void finish(flatbuffers::Offset<Table> body) {
        wire::FinishEnvelopeBuffer(out_, wire::CreateEnvelope(out_, wire::BodyTraits<Table>::enum_value, body.Union()));
    }

    auto bytes(ByteSpan data) { return out_.CreateVector(data.data(), data.size()); }
    auto text(const std::string& words) { return out_.CreateString(words); }
    auto texts(const std::vector<std::string>& list) { return out_.CreateVectorOfStrings(list); }

    void write(const message::Unknown& /*m*/) { wire::FinishEnvelopeBuffer(out_, wire::CreateEnvelope(out_)); }
    void write(const message::Hello& m) { finish(wire::CreateHello(out_, m.version, texts(m.features), bytes(m.key))); }
    void write(const message::Farewell& m) {
        finish(wire::CreateFarewell(out_, text(m.reason), m.is_failure, static_cast<std::uint8_t>(m.remedy)));
    }
    void write(const message::Challenge& m) {
        finish(wire::CreateChallenge(out_, bytes(m.server_key), bytes(m.key), m.needs_password));
    }
    void write(const message::Join& m) {
        finish(wire::CreateJoin(out_, texts(m.names), bytes(m.password_proof), bytes(m.resume_token),
                                bytes(m.logic_digest), bytes(m.player_key), bytes(m.player_proof), text(m.room),
                                text(m.ticket), m.clients.own, out_.CreateVector(m.clients.ended),
                                out_.CreateVector(m.clients.running), text(m.spectator_name),
                                static_cast<std::uint8_t>(m.opening)));
    }
    void write(const message::Directions& m) {
        finish(wire::CreateDirections(out_, text(m.host), m.port, m.web_port, m.has_page));
    }
    void write(const message::Welcome& m) {
        finish(wire::CreateWelcome(out_, texts(m.features), texts(m.game_features), bytes(m.logic_digest),
                                   bytes(m.pack_digest), bytes(m.resume_token), text(m.room), m.wants_world));
    }
    void write(const message::PackRequest& m) { finish(wire::CreatePackRequest(out_, m.first_block)); }
    void write(const message::Ready& /*m*/) { finish(wire::CreateReady(out_)); }
    void write(const message::Clock& m) { finish(wire::CreateClock(out_, m.tick, m.epoch)); }
    void write(const message::Start& m) { finish(wire::CreateStart(out_, m.tick)); }
    void write(const message::SnapshotLoaded& /*m*/) { finish(wire::CreateSnapshotLoaded(out_)); }
    void write(const message::Ticks& m) { finish(wire::CreateTicks(out_, m.first, m.count, bytes(m.bits))); }
    void write(const message::Resync& /*m*/) { finish(wire::CreateResync(out_)); }
    void write(const message::SetPlayers& m) { finish(wire::CreateSetPlayers(out_, texts(m.names))); }
    void write(const message::Seats& m) { finish(wire::CreateSeats(out_, out_.CreateVector(m.seats), m.is_short)); }
    void write(const message::Roster& m) {
        std::vector<flatbuffers::Offset<wire::Occupant>> occupants;
        occupants.reserve(m.occupants.size());
        for (const message::Roster::Occupant& occupant : m.occupants) {
            occupants.push_back(wire::CreateOccupant(out_, occupant.seat, text(occupant.name), occupant.is_bot));
        }
        finish(wire::CreateRoster(out_, out_.CreateVector(occupants)));
    }
    void write(const message::Pings& m) { finish(wire::CreatePings(out_, bytes(m.pings))); }
    void write(const message::Follow& m) { finish(wire::CreateFollow(out_, m.seat)); }
    void write(const message::Chat& m) { finish(wire::CreateChat(out_, text(m.name), text(m.text), m.is_team)); }
    void write(const Order& m) {
        finish(wire::CreateOrder(out_, static_cast<std::uint8_t>(m.kind), m.value, text(m.text)));
    }
    auto members(const std::vector<RoomState::Member>& list) {
        std::vector<flatbuffers::Offset<wire::Member>> tables;
        tables.reserve(list.size());
        for (const RoomState::Member& member : list) {
            tables.push_back(wire::CreateMember(out_, member.id, text(member.name), member.is_spectator));
        }
        return out_.CreateVector(tables);
    }
    void write(const RoomState& m) {
        finish(wire::CreateRoomState(out_, text(m.owner), m.is_locked, m.is_own, m.keeps_world, m.bots, m.most_bots,
                                     members(m.guests), members(m.bans)));
    }
    void write(const message::Carried& m) { finish(wire::CreateCarried(out_, bytes(m.bytes), m.is_last)); }

    flatbuffers::FlatBufferBuilder out_;
};

template <typename Number>
std::vector<Number> numbers(const flatbuffers::Vector<Number>* list) {
    return list == nullptr ? std::vector<Number>{} : std::vector<Number>(list->begin(), list->end());
}

std::vector<std::uint64_t> client_ids(const flatbuffers::Vector<std::uint64_t>* list) {
    if (list == nullptr) {
        return {};
    }
    std::vector<std::uint64_t> ids(std::min<std::size_t>(list->size(), ClientIds::max_listed));
    for (std::size_t index = 0; index < ids.size(); ++index) {
        // The verifier does not check that a list's elements are aligned.
        std::memcpy(&ids[index], list->Data() + index * sizeof(std::uint64_t), sizeof(std::uint64_t));
        ids[index] = flatbuffers::EndianScalar(ids[index]);
    }
    std::erase(ids, 0U);
    return ids;
}

template <typename Array = Key>
Array key(const flatbuffers::Vector<std::uint8_t>* bytes) {
    Array result{};
    if (bytes != nullptr && bytes->size() == result.size()) {
        std::copy_n(bytes->data(), result.size(), result.begin());
    }
    return result;
}

std::string text(const flatbuffers::String* words, std::size_t max_bytes) {
    // Many entries of a list can share one long string, so no more of it is read than could be kept.
    return words == nullptr
               ? ""
               : printable({words->c_str(), std::min<std::size_t>(words->size(), 4 * max_bytes)}, max_bytes);
}

std::vector<std::string> texts(const Strings* list, std::size_t max_bytes) {
    std::vector<std::string> result;
    for (flatbuffers::uoffset_t i = 0; list != nullptr && i < std::min(list->size(), max_list_items); ++i) {
        result.push_back(text(list->Get(i), max_bytes));
    }
    return result;
}

message::Roster roster(const wire::Roster& table) {
    message::Roster result;
    const auto* list = table.occupants();
    for (flatbuffers::uoffset_t i = 0; list != nullptr && i < std::min(list->size(), max_list_items); ++i) {
        const wire::Occupant* occupant = list->Get(i);
        result.occupants.push_back({occupant->seat(), text(occupant->name(), max_name_bytes), occupant->is_bot()});
    }
    return result;
}

std::vector<RoomState::Member> room_members(const flatbuffers::Vector<flatbuffers::Offset<wire::Member>>* list) {
    std::vector<RoomState::Member> result;
    for (flatbuffers::uoffset_t i = 0; list != nullptr && i < std::min(list->size(), max_list_items); ++i) {
        const wire::Member* member = list->Get(i);
        result.push_back({member->id(), text(member->name(), max_name_bytes), member->is_spectator()});
    }
    return result;
}

Message read(const wire::Envelope& envelope) {
    if (const auto* m = envelope.body_as_Hello()) {
        return message::Hello{m->version(), texts(m->features(), max_feature_bytes), key(m->key())};
    }
    if (const auto* m = envelope.body_as_Farewell()) {
        return message::Farewell{text(m->reason(), max_reason_bytes), m->is_failure(),
                                 static_cast<Remedy>(m->remedy())};
    }
    if (const auto* m = envelope.body_as_Challenge()) {
        return message::Challenge{key(m->server_key()), key(m->key()), m->needs_password()};
    }
    if (const auto* m = envelope.body_as_Join()) {
        return message::Join{
            texts(m->names(), max_name_bytes),
            key(m->password_proof()),
            key(m->resume_token()),
            key(m->logic_digest()),
            key(m->player_key()),
            key<decltype(message::Join::player_proof)>(m->player_proof()),
            text(m->room(), max_room_bytes),
            text(m->ticket(), max_ticket_bytes),
            {m->client_id(), client_ids(m->ended_clients()), client_ids(m->running_clients())},
            text(m->spectator_name(), max_name_bytes),
            static_cast<Opening>(std::min(m->opening(), static_cast<std::uint8_t>(Opening::quick_match)))};
    }
    if (const auto* m = envelope.body_as_Directions()) {
        return message::Directions{text(m->host(), max_host_bytes), m->port(), m->web_port(), m->has_page()};
    }
    if (const auto* m = envelope.body_as_Welcome()) {
        return message::Welcome{texts(m->features(), max_feature_bytes),
                                texts(m->game_features(), max_feature_bytes),
                                key(m->logic_digest()),
                                key(m->pack_digest()),
                                key(m->resume_token()),
                                text(m->room(), max_room_bytes),
                                m->wants_world()};
    }
    if (const auto* m = envelope.body_as_PackRequest()) {
        return message::PackRequest{m->first_block()};
    }
    if (const auto* m = envelope.body_as_Clock()) {
        return message::Clock{m->tick(), m->epoch()};
    }
    if (const auto* m = envelope.body_as_Start()) {
        return message::Start{m->tick()};
    }
    if (const auto* m = envelope.body_as_Ticks()) {
        return message::Ticks{m->first(), m->count(), numbers(m->bits())};
    }
    if (const auto* m = envelope.body_as_SetPlayers()) {
        return message::SetPlayers{texts(m->names(), max_name_bytes)};
    }
    if (const auto* m = envelope.body_as_Seats()) {
        return message::Seats{numbers(m->seats()), m->is_short()};
    }
    if (const auto* m = envelope.body_as_Roster()) {
        return roster(*m);
    }
    if (const auto* m = envelope.body_as_Pings()) {
        return message::Pings{numbers(m->pings())};
    }
    if (const auto* m = envelope.body_as_Follow()) {
        return message::Follow{m->seat()};
    }
    if (const auto* m = envelope.body_as_Chat()) {
        return message::Chat{text(m->name(), max_name_bytes), text(m->text(), max_chat_bytes), m->is_team()};
    }
    if (const auto* m = envelope.body_as_Order()) {
        return Order{static_cast<Order::Kind>(m->kind()), m->value(), text(m->text(), max_chat_bytes)};
    }
    if (const auto* m = envelope.body_as_RoomState()) {
        return RoomState{text(m->owner(), max_name_bytes),
                         m->is_locked(),
                         m->is_own(),
                         m->keeps_world(),
                         m->bots(),
                         m->most_bots(),
                         room_members(m->guests()),
                         room_members(m->bans())};
    }
    if (const auto* m = envelope.body_as_Carried()) {
        return message::Carried{numbers(m->bytes()), m->is_last()};
    }
    switch (envelope.body_type()) {
    case wire::Body::Ready:
        return message::Ready{};
    case wire::Body::SnapshotLoaded:
        return message::SnapshotLoaded{};
    case wire::Body::Resync:
        return message::Resync{};
    default:
        return message::Unknown{};
    }
}

bool is_printable(std::int32_t code) {
    const bool is_control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    const bool breaks_or_reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !breaks_or_reorders;
}

} // namespace

std::string_view feed_feature(content::Feed feed) {
    return feed == content::Feed::state ? "state-feed" : "inputs-feed";
}

std::optional<std::string> unknown_feature(std::span<const std::string> features) {
    for (const std::string& feature : features) {
        if (feature != cipher_feature && feature != feed_feature(content::Feed::state) &&
            feature != feed_feature(content::Feed::inputs)) {
            return printable(feature, max_feature_bytes);
        }
    }
    return std::nullopt;
}

Bytes encode_message(const Message& message) {
    return Encoder().encode(message);
}

std::optional<Message> decode_message(const Bytes& bytes) {
    flatbuffers::Verifier verifier(bytes.data(), bytes.size());
    if (bytes.size() < 2 * sizeof(flatbuffers::uoffset_t) || !wire::VerifyEnvelopeBuffer(verifier)) {
        return std::nullopt;
    }
    return read(*wire::GetEnvelope(bytes.data()));
}

bool is_room_name(std::string_view name) {
    const auto is_allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
    };
    return !name.empty() && name.size() <= 32 && std::ranges::all_of(name, is_allowed);
}

Result<void> check_room_name(std::string_view name) {
    if (!is_room_name(name)) {
        return Error{"a room's name has " + std::string(room_name_rule) + ", unlike '" + tactus::printable(name) + "'"};
    }
    return {};
}

std::string printable(std::string_view text, std::size_t max_bytes) {
    std::string result;
    while (!text.empty()) {
        const content::Character character = content::first_character(text);
        if (is_printable(character.code) && (character.code != ' ' || !result.empty())) {
            if (result.size() + character.size > max_bytes) {
                break;
            }
            result += text.substr(0, character.size);
        }
        text.remove_prefix(character.size);
    }
    result.erase(result.find_last_not_of(' ') + 1);
    return result;
}

} // namespace tactus::net
