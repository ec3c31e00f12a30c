#include "net/protocol/keys.h"

#include "content/text/source_text.h"
#include "net/user_folders.h"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include <cerrno>

namespace tactus::net {
namespace {

constexpr std::size_t max_file_bytes = 4096;

KeyPair with_public_key(const Key& secret_key) {
    KeyPair pair{.secret_key = secret_key};
    crypto_scalarmult_base(pair.public_key.data(), pair.secret_key.data());
    return pair;
}

/// The file appears whole or not at all, and of two servers that start together, the first keeps it.
Result<void> create_private_file(const std::filesystem::path& file, const std::string& what, std::string_view text) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    std::string temporary = file.string() + ".XXXXXX";
    const int descriptor = mkstemp(temporary.data());
    const bool is_made = descriptor >= 0 &&
                         write(descriptor, text.data(), text.size()) == static_cast<ssize_t>(text.size()) &&
                         fsync(descriptor) == 0 && (link(temporary.c_str(), file.c_str()) == 0 || errno == EEXIST);
    const int code = errno;
    if (descriptor >= 0) {
        close(descriptor);
        unlink(temporary.c_str());
    }
    if (!is_made) {
        return Error{file.string() + ": cannot save the " + what + ": " + std::generic_category().message(code)};
    }
    return {};
}

Result<std::string> first_line(const std::filesystem::path& file) {
    content::Diagnostics diagnostics;
    const std::optional<content::SourceText> text = content::read_text(file, diagnostics, max_file_bytes);
    if (!text) {
        content::Diagnostic problem = diagnostics.all().back();
        problem.source_line.clear(); // It is a secret.
        return Error{content::to_string(problem)};
    }
    return std::string(text->line(1));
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

Result<KeyPair> load_or_make_key_pair(const std::filesystem::path& file, const std::string& what) {
    Key secret = random_key();
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        std::array<char, 2 * sizeof(Key) + 1> hex{};
        sodium_bin2hex(hex.data(), hex.size(), secret.data(), secret.size());
        if (const Result<void> made = create_private_file(file, what, std::string(hex.data()) + "\n"); !made) {
            return made.error();
        }
    }
    const Result<std::string> line = first_line(file);
    if (!line) {
        return line.error();
    }
    std::size_t size = 0;
    if (sodium_hex2bin(secret.data(), secret.size(), line->data(), line->size(), nullptr, &size, nullptr) != 0 ||
        size != secret.size()) {
        return Error{file.string() + ":1:1: this is not a " + what + "; expected 64 hex digits"};
    }
    return with_public_key(secret);
}

std::filesystem::path default_key_file() {
    return state_path("server.key");
}

Result<std::string> read_password_file(const std::filesystem::path& file) {
    Result<std::string> line = first_line(file);
    if (line && line->empty()) {
        return Error{file.string() + ":1:1: expected a password on the first line"};
    }
    return line;
}

} // namespace tactus::net
