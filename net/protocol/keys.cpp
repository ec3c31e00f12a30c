#include "net/protocol/keys.h"

#include "content/text/secret_text.h"
#include "os/files.h"
#include "os/folders.h"

#include <sodium.h>

namespace tactus::net {
namespace {

KeyPair with_public_key(const Key& secret_key) {
    KeyPair pair{.secret_key = secret_key};
    crypto_scalarmult_base(pair.public_key.data(), pair.secret_key.data());
    return pair;
}

/// Without spaces at its end, which nobody sees.
Result<std::string> first_line(const std::filesystem::path& file) {
    const Result<std::string> text = content::read_secret_text(file);
    if (!text) {
        return text.error();
    }
    const std::string line = text->substr(0, text->find('\n'));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

} // namespace

Key random_key() {
    static const bool has_started = sodium_init() >= 0;
    TACTUS_ASSERT(has_started);
    Key key{};
    randombytes_buf(key.data(), key.size());
    return key;
}

KeyPair make_key_pair() {
    return with_public_key(random_key());
}

bool same_secret(const Key& a, const Key& b) {
    return crypto_verify_32(a.data(), b.data()) == 0;
}

std::optional<Key> parse_key(std::string_view text) {
    Key key{};
    if (text.size() != 2 * key.size() ||
        sodium_hex2bin(key.data(), key.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
        return std::nullopt;
    }
    return key;
}

Result<KeyPair> load_or_make_key_pair(const std::filesystem::path& file, const std::string& what) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        const Key secret = random_key();
        std::array<char, 2 * sizeof(Key) + 1> hex{};
        sodium_bin2hex(hex.data(), hex.size(), secret.data(), secret.size());
        if (const Result<void> made = os::write_file(file, std::string(hex.data()) + "\n", os::new_secret); !made) {
            return made.error();
        }
    }
    const Result<std::string> line = first_line(file);
    if (!line) {
        return line.error();
    }
    const std::optional<Key> secret = parse_key(*line);
    if (!secret) {
        return Error{file.string() + ":1:1: this is not a " + what + "; expected 64 hex digits"};
    }
    return with_public_key(*secret);
}

std::filesystem::path default_key_file() {
    return os::state_path("server.key");
}

Result<std::string> read_password_file(const std::filesystem::path& file) {
    Result<std::string> line = first_line(file);
    if (line && line->empty()) {
        return Error{file.string() + ":1:1: expected a password on the first line"};
    }
    return line;
}

} // namespace tactus::net
