#pragma once

#include "net/protocol/keys.h"

#include <vector>

// A ticket is a JSON Web Token signed with Ed25519 ("EdDSA"), so a matchmaker can make one in any language.

namespace tactus::net {

inline constexpr std::size_t max_ticket_bytes = 1536;
inline constexpr std::size_t max_ticket_claim_bytes = 128;
inline constexpr std::int64_t max_ticket_seconds = 3600;

struct Ticket {
    std::string id;           ///< `jti`: no two tickets share one.
    std::string player;       ///< `sub`: who it is for, in the matchmaker's own terms.
    std::int64_t expires = 0; ///< `exp`, in seconds since 1970.
    std::string server;       ///< `aud`. It has this or a room, or both.
    std::string room;
    std::string name; ///< If not empty, what the player is called.
    std::uint32_t seats = 1;
    std::int64_t not_before = 0; ///< `nbf`, in seconds since 1970.
    std::string server_key;      ///< In hex, for the client, which then joins no server with another.
};

/// The claims must be UTF-8.
std::string sign_ticket(const Ticket& ticket, const Key& secret_key);

/// Checks the signature and the form, but not the time or the place. The error is a sentence for the player.
Result<Ticket> read_ticket(std::string_view text, const Key& public_key);

/// The claim `server_key`, which a client reads without checking the signature: it trusts whoever gave it the ticket.
std::optional<Key> server_key_in_ticket(std::string_view text);

/// A file with one ticket on each line, and one at least.
Result<std::vector<std::string>> read_ticket_file(const std::filesystem::path& file);

/// Writes a new secret key, for its owner alone, and the public one. Both are PEM, as OpenSSL writes them. It replaces
/// no file.
Result<void> make_ticket_keys(const std::filesystem::path& secret_file, const std::filesystem::path& public_file);
Result<Key> read_ticket_secret_key(const std::filesystem::path& file);
Result<Key> read_ticket_public_key(const std::filesystem::path& file);

} // namespace tactus::net
