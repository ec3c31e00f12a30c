#include "server/room/guests.h"

#include "sim/save.h"

// Saved values that guests keep on their own devices. A guest brings a parcel each time that it connects. Only the
// first changes the match; a later one says what the guest's save has, so that what a dropped link lost is sent again.

namespace tactus::server {
namespace {

using CarriedOwner = sim::SavedCell::Owner;

constexpr std::uint32_t carried_checks_per_second = 10;
constexpr std::size_t carried_bytes_per_second = 16'000;

content::SaveHolder local_player(std::size_t player) {
    return {CarriedOwner::player, player + 1};
}

} // namespace

void Guests::read_carried(Guest& guest, const net::message::Carried& part) {
    const std::optional<net::Bytes> bytes =
        guest.arriving ? guest.arriving->add(part, content::max_brought_bytes) : std::nullopt;
    if (!bytes) {
        return;
    }
    guest.arriving.reset();
    Result<content::Parcel> parcel = content::decode_parcel(game_, *bytes);
    // One who is playing with other values than their own must not take those home.
    if (!parcel || (guest.has_entered && !guest.carrier)) {
        const std::string why = parcel ? "you were here already without them" : parcel.error().message;
        options_.log(LogLevel::info, "the values that " + describe(guest) + " brought were refused: " + why);
        tell(guest, "Your saved values were not taken, and stay as they are: " + why + ".");
        guest.carrier.reset();
        return;
    }
    for (const std::string& name : content::hold_to_ranges(game_, *parcel)) {
        if (!guest.has_entered) {
            tell(guest, "Your saved '" + name + "' is outside what the game allows, so you have the nearest value.");
        }
    }
    if (!guest.has_entered || guest.is_recovered) {
        guest.carrier = Carrier{.latest = *parcel};
    }
    guest.carrier->at_home = std::move(*parcel);
    guest.carrier->has_news = guest.has_entered;
}

void Guests::bring_values(const Guest& guest, std::size_t player) {
    if (guest.carrier) {
        const auto& holders = guest.carrier->latest.holders;
        if (const auto found = holders.find(local_player(player)); found != holders.end()) {
            match_.bring(guest.viewer.seats[player], found->second);
        }
    }
}

void Guests::bring_world(Guest& guest) {
    if (!std::exchange(guest.may_bring_world, false) || !guest.carrier || !guest.carrier->latest.has_world) {
        return;
    }
    std::vector<sim::SavedCell> cells;
    for (const auto& [holder, own] : guest.carrier->latest.holders) {
        if (holder.owner != CarriedOwner::player) {
            cells.insert(cells.end(), own.begin(), own.end());
        }
    }
    match_.bring_world(std::move(cells));
    guest.keeps_world = true;
}

void Guests::collect_values(Guest& guest) {
    if (!guest.carrier || !guest.has_entered || match_.awaits_values() || options_.is_edited) {
        return;
    }
    const sim::World& world = match_.world();
    content::Parcel& latest = guest.carrier->latest;
    for (std::size_t player = 0; player < guest.viewer.seats.size(); ++player) {
        const std::uint16_t seat = guest.viewer.seats[player];
        if (world.players[seat].is_present && world.players[seat].identity == match_.identity_of(seat)) {
            std::vector<sim::SavedCell>& cells = latest.holders[local_player(player)];
            cells.clear();
            sim::list_saved_cells(world, game_.logic, seat, cells);
            content::keep_carried(game_, cells);
            for (sim::SavedCell& cell : cells) {
                cell.key = local_player(player).key;
            }
        }
    }
    if (guest.keeps_world) {
        std::erase_if(latest.holders, [](const auto& entry) { return entry.first.owner != CarriedOwner::player; });
        std::vector<sim::SavedCell> cells = sim::saved_cells(world, game_.logic);
        content::keep_carried(game_, cells);
        for (const sim::SavedCell& cell : cells) {
            if (cell.owner != CarriedOwner::player) {
                latest.holders[{cell.owner, cell.key}].push_back(cell);
            }
        }
    }
    guest.carrier->has_news = true;
}

void Guests::note_carried_values() {
    const sim::World& world = match_.world();
    const bool is_time = world.tick % std::max(game_.logic.tick_rate / carried_checks_per_second, 1U) == 0;
    for (Guest& guest : guests_) {
        if (!guest.carrier || !guest.has_entered) {
            continue;
        }
        guest.carrier->latest.is_erased = guest.carrier->latest.is_erased || world.report.erased.world;
        // Erasing the whole save does not reach the saves of other machines.
        for (std::size_t player = 0;
             world.report.erased.everything && !guest.keeps_world && player < guest.viewer.seats.size(); ++player) {
            bring_values(guest, player);
        }
    }
    if (world.report.wants_save || (is_time && game_.settings.auto_save) || is_collection_owed_) {
        is_collection_owed_ = match_.awaits_values();
        for (Guest& guest : guests_) {
            collect_values(guest);
        }
    }
}

void Guests::send_values(Guest& guest, net::Time now) {
    if (!guest.carrier || !guest.stream || now < guest.carrier->next_send ||
        !std::exchange(guest.carrier->has_news, false)) {
        return;
    }
    Carrier& carrier = *guest.carrier;
    carrier.latest.has_world = guest.keeps_world && carrier.at_home.has_world;
    if (!carrier.latest.has_world) {
        std::erase_if(carrier.latest.holders,
                      [](const auto& entry) { return entry.first.owner != CarriedOwner::player; });
    }
    const content::Parcel changes = content::changes_between(game_.logic, carrier.at_home, carrier.latest);
    if (changes.holders.empty()) {
        return;
    }
    const net::Bytes bytes = content::encode_parcel(game_.logic, changes);
    for (const net::message::Carried& part : net::carried_parts(bytes)) {
        link_of(guest).send(part);
    }
    carrier.latest.is_erased = false;
    carrier.at_home = carrier.latest;
    carrier.next_send =
        now + net::Time(std::chrono::seconds(1)) * std::ssize(bytes) / std::int64_t{carried_bytes_per_second};
}

void Guests::return_values(Guest& guest) {
    if (game_.settings.auto_save) {
        collect_values(guest);
    }
    if (guest.carrier) {
        send_values(guest, guest.carrier->next_send);
    }
}

void Guests::return_carried_values() {
    for (Guest& guest : guests_) {
        return_values(guest);
    }
}

void Guests::keep_carried_values() {
    for (Guest& guest : guests_) {
        for (std::size_t player = 0; guest.has_entered && player < guest.viewer.seats.size(); ++player) {
            bring_values(guest, player);
        }
        guest.may_bring_world = false;
        guest.keeps_world = false;
    }
    ++changes_;
}

} // namespace tactus::server
