#pragma once

#include "net/protocol/messages.h"

// Two key exchanges make a connection's keys. The one with the server's lasting key proves who the server is; the one
// with its key for this connection keeps the traffic secret even if the lasting key is stolen later.

namespace tactus::net {

struct SessionKeys {
    Key receive{};
    Key send{};
    Key binding{}; ///< The same at both ends, and for no other connection.
};

/// Each fails for a public key that is not a sound one.
std::optional<SessionKeys> client_keys(const KeyPair& own, const message::Challenge& challenge);
std::optional<SessionKeys> server_keys(const KeyPair& lasting, const KeyPair& own, const Key& client_key);

/// Slow on purpose, and salted by the server's key.
Key stretch_password(std::string_view password, const Key& server_key);

/// Shows knowledge of a password, and is of no use on any other connection.
Key password_proof(const Key& stretched_password, const SessionKeys& keys);

} // namespace tactus::net
