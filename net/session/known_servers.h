#pragma once

#include "net/protocol/keys.h"

// A text file with a line for each server: its name, a space, and its public key in hex.

namespace tactus::net {

/// Fails, in a sentence for the player, if the file has another key for this server or cannot be read.
Result<void> check_known_server(const std::filesystem::path& file, const std::string& name, const Key& key);

/// Adds the server, unless the file has it.
Result<void> remember_server(const std::filesystem::path& file, const std::string& name, const Key& key);

} // namespace tactus::net
