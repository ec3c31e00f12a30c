#pragma once

#include "base/result.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tactus::net {

using Key = std::array<std::uint8_t, 32>;

/// X25519.
struct KeyPair {
    Key public_key{};
    Key secret_key{};
};

/// From the system's source of secrets.
Key random_key();
KeyPair make_key_pair();

/// From 64 hex digits.
std::optional<Key> parse_key(std::string_view text);

/// Takes the same time wherever they differ.
bool same_secret(const Key& a, const Key& b);

/// Reads a key, or makes one and saves it where only its owner can read it. Errors call it `what`.
Result<KeyPair> load_or_make_key_pair(const std::filesystem::path& file, const std::string& what = "server's key");

/// Where this user's servers keep their key. Empty for a user with no home.
std::filesystem::path default_key_file();

/// The first line of a file.
Result<std::string> read_password_file(const std::filesystem::path& file);

} // namespace tactus::net
