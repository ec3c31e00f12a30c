#include "server/host/resume_journal.h"

#include "base/parse_number.h"
#include "content/pack/pack.h"
#include "net/protocol/messages.h"
#include "os/files.h"
#include "record/playback.h"

#include <nlohmann/json.hpp>

namespace tactus::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = ".resume-";
constexpr int format_version = 1;

std::vector<fs::path> children_of(const fs::path& folder) {
    std::vector<fs::path> children;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
        children.push_back(entry->path());
    }
    std::ranges::sort(children);
    return children;
}

nlohmann::json to_json(const GuestInfo& guest) {
    nlohmann::json players = nlohmann::json::array();
    for (const GuestInfo::Player& player : guest.players) {
        players.push_back({{"seat", player.seat}, {"identity", player.identity}, {"name", player.name}});
    }
    return {{"token", guest.resume_token},
            {"host", guest.credentials.host},
            {"owner", guest.credentials.owner},
            {"name", guest.credentials.name},
            {"max_players", guest.credentials.max_players},
            {"client", guest.client_id},
            {"owns_room", guest.is_owner},
            {"has_brought_values", guest.has_brought_values},
            {"keeps_world", guest.keeps_world},
            {"players", players}};
}

GuestInfo guest_from(const nlohmann::json& json) {
    const auto text = [](const nlohmann::json& value) {
        return net::printable(value.get<std::string>(), net::max_name_bytes);
    };
    GuestInfo guest{
        .credentials = {text(json.at("host")), json.at("owner"), text(json.at("name")), json.at("max_players")},
        .resume_token = json.at("token").get<net::Key>(),
        .client_id = json.value("client", std::uint64_t{0}),
        .is_owner = json.value("owns_room", false),
        .has_brought_values = json.value("has_brought_values", false),
        .keeps_world = json.value("keeps_world", false)};
    for (const nlohmann::json& player : json.at("players")) {
        guest.players.push_back({player.at("seat"), player.at("identity"), text(player.at("name"))});
    }
    return guest;
}

} // namespace

ResumeJournal::ResumeJournal(fs::path record_folder, std::uint16_t port)
    : record_folder_(std::move(record_folder)),
      folder_(record_folder_ / (std::string(folder_prefix) + std::to_string(port))) {}

std::vector<std::uint16_t> ResumeJournal::ports_in(const fs::path& record_folder) {
    std::vector<fs::path> children = children_of(record_folder);
    std::erase_if(children, [](const fs::path& each) { return !each.filename().string().starts_with(folder_prefix); });
    std::ranges::sort(children, std::greater(), os::write_time);
    std::vector<std::uint16_t> ports;
    for (const fs::path& child : children) {
        const std::string digits = child.filename().string().substr(folder_prefix.size());
        if (const std::optional<std::uint16_t> port = parse_number<std::uint16_t>(digits)) {
            ports.push_back(*port);
        }
    }
    return ports;
}

std::set<fs::path> ResumeJournal::recordings_in_use(const fs::path& record_folder, std::uint16_t own_port) {
    std::set<fs::path> names;
    for (const std::uint16_t port : ports_in(record_folder)) {
        const ResumeJournal journal(record_folder, port);
        for (const std::string& room : port == own_port ? std::vector<std::string>() : journal.rooms()) {
            if (const Result<Entry> entry = journal.read(room)) {
                names.insert(entry->recording.filename());
            }
        }
    }
    return names;
}

Result<void> ResumeJournal::take() {
    if (std::error_code failure; !os::make_private_folder(folder_, failure)) {
        return Error{record_folder_.string() + ": cannot record there: " + failure.message()};
    }
    // Two servers can have one port, on different addresses. A file system with no locks is no reason to refuse.
    Result<std::optional<os::FileLock>> lock = os::FileLock::take(folder_ / "lock");
    if (lock && !*lock) {
        return Error{record_folder_.string() +
                     ": another server with this port records there; give each its own folder"};
    }
    if (lock) {
        lock_ = std::move(lock).value();
    }
    os::remove_abandoned_drafts(folder_);
    return {};
}

void ResumeJournal::remove() {
    std::error_code ignored;
    for (const fs::path& file : children_of(folder_)) {
        remove_all(file, ignored);
    }
    lock_.reset(); // On Windows its file stays until then.
    fs::remove(folder_, ignored);
}

std::vector<std::string> ResumeJournal::rooms() const {
    std::vector<std::string> names;
    for (const fs::path& file : children_of(folder_)) {
        if (file.extension() == ".json" && net::is_room_name(room_of_file(file))) {
            names.push_back(room_of_file(file));
        }
    }
    return names;
}

Result<ResumeJournal::Entry> ResumeJournal::read(const std::string& room) const {
    const Result<std::vector<std::uint8_t>> bytes = os::read_file(file_of(room), 16 * os::mebibyte);
    if (!bytes) {
        return bytes.error();
    }
    try {
        const nlohmann::json json = nlohmann::json::parse(*bytes);
        if (json.at("version") != format_version) {
            return Error{file_of(room).string() + ": a later release of Tactus wrote it"};
        }
        Entry entry{record_folder_ / fs::path(json.at("recording").get<std::string>()).filename()};
        std::ranges::transform(json.at("guests"), std::back_inserter(entry.guests), guest_from);
        entry.door.is_locked = json.value("locked", false);
        entry.is_public = json.value("public", false);
        if (const nlohmann::json bots = json.value("bots", nlohmann::json()); !bots.is_null()) {
            entry.bots = bots.get<std::uint32_t>();
        }
        for (const nlohmann::json& ban : json.value("bans", nlohmann::json::array())) {
            entry.door.bans.push_back(
                {ban.at("id"), ban.at("name"), {.host = ban.at("host"), .owner = ban.at("owner")}});
        }
        return entry;
    } catch (const nlohmann::json::exception&) {
        return Error{file_of(room).string() + ": it is damaged"}; // The library's words could quote a secret.
    }
}

Result<void> ResumeJournal::write(const std::string& room, const Entry& entry) const {
    nlohmann::json guests = nlohmann::json::array();
    for (const GuestInfo& guest : entry.guests) {
        guests.push_back(to_json(guest));
    }
    nlohmann::json bans = nlohmann::json::array();
    for (const Door::Ban& ban : entry.door.bans) {
        bans.push_back({{"id", ban.id}, {"name", ban.name}, {"host", ban.client.host}, {"owner", ban.client.owner}});
    }
    const nlohmann::json json{{"version", format_version},
                              {"recording", entry.recording.filename().string()},
                              {"guests", guests},
                              {"locked", entry.door.is_locked},
                              {"bans", bans},
                              {"bots", entry.bots ? nlohmann::json(*entry.bots) : nlohmann::json()},
                              {"public", entry.is_public}};
    return os::write_file(file_of(room), json.dump() + '\n',
                          {.makes_folders = true, .is_private = true, .waits_for_disk = false});
}

void ResumeJournal::erase(const std::string& room) const {
    std::error_code ignored;
    fs::remove(file_of(room), ignored);
}

Result<Recovery> recover(const ResumeJournal::Entry& entry, const sim::Game& game) {
    Result<record::Playback> playback = record::Playback::open(entry.recording);
    if (!playback) {
        return playback.error();
    }
    if (content::logic_digest(playback->game().logic) != content::logic_digest(game)) {
        return Error{entry.recording.string() + ": the game has changed since it was recorded"};
    }
    if (const Result<void> reached = playback->seek_exactly(playback->contents().last_tick); !reached) {
        return reached.error();
    }
    Recovery recovery{.world = playback->world(), .guests = entry.guests, .door = entry.door, .bots = entry.bots};
    while (recovery.names.size() < game.max_players) {
        const auto seat = static_cast<std::uint16_t>(recovery.names.size());
        recovery.names.push_back(net::printable(playback->player_name(seat), net::max_name_bytes));
    }
    return recovery;
}

} // namespace tactus::server
