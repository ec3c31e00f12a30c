#pragma once

#include "server/room/room.h"

#include <mutex>

namespace tactus::server {

/// 16 hex digits: what admins and the ban file call a client's lasting identity.
std::string player_id(std::uint64_t owner);

bool is_player_id(std::string_view text);
bool is_address_or_prefix(std::string_view text);

struct Ban {
    std::string whom;       ///< An address, a prefix or a player's id.
    std::int64_t until = 0; ///< Seconds since 1970. 0 is for ever.
    std::string reason;

    bool covers(const Credentials& client) const;

    /// "forever", or a time such as "2031-05-17T09:30:00Z".
    std::string end_text() const;

    /// For the player.
    std::string sentence() const;
};

/// A text file with a line for each ban. It is read again whenever it changes, so people and other servers may edit it.
/// Any thread may call it.
class Bans {
public:
    /// With no file, they last as long as the process.
    Bans(std::filesystem::path file, Log log) : file_(std::move(file)), log_(std::move(log)) {}

    /// A missing file has no bans. A damaged one is an error, and is never written over.
    Result<void> load();

    std::optional<Ban> find(const Credentials& client);
    std::vector<Ban> all();
    bool has_file() const { return !file_.empty(); }

    /// Takes the place of any ban of the same player or address.
    Result<void> add(const Ban& ban);
    Result<void> remove(const std::string& whom);

private:
    Result<void> refresh();

    /// With no `ban`, it lifts theirs.
    Result<void> replace(const std::string& whom, const std::optional<Ban>& ban);

    std::filesystem::path file_;
    Log log_;
    std::mutex mutex_;
    std::vector<Ban> bans_;
    std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> version_; ///< When written, and its size.
    Result<void> outcome_;
};

} // namespace tactus::server
