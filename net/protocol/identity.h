#pragma once

#include "net/protocol/handshake.h"

// A game saves a player's variables under an identity that everyone can see, so knowing one must not be enough to
// claim it. A client proves a lasting key by signing each connection with it, and its identities follow from that key.

namespace tactus::net {

/// Whoever brings players. Their identities are this number and those after it.
using Owner = std::uint64_t;

/// The person who plays or hosts on their own machine. Scenarios number their players from here too.
inline constexpr Owner host_owner = 1;

/// Whether it is of a client that gave no key, and so can never be claimed again.
bool is_anonymous(std::uint64_t identity);

/// For someone whom a trusted party has named, as a ticket does.
Owner owner_named(std::string_view name);

/// The public half of a player's secret.
Key player_key(const Key& secret);

/// Fills in the player's key and proof, which are of no use on any other connection.
void prove_identity(message::Join& join, const Key& secret, const SessionKeys& keys);

/// Nothing if the proof is false. A client that gives no key is someone new each time. `host_key` may be zero.
std::optional<Owner> owner_of(const message::Join& join, const SessionKeys& keys, const Key& host_key);

} // namespace tactus::net
