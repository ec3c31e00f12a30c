#include "net/protocol/handshake.h"

#include <sodium.h>

namespace tactus::net {
namespace {

constexpr unsigned password_passes = 3;
constexpr std::size_t password_memory_bytes = std::size_t{8} << 20U;

Key mix(const Key& data, const Key& key) {
    Key mixed{};
    crypto_generichash(mixed.data(), mixed.size(), data.data(), data.size(), key.data(), key.size());
    return mixed;
}

struct Exchange {
    Key to_client{};
    Key to_server{};
};

SessionKeys combine(const Exchange& lasting, const Exchange& fresh, bool is_client) {
    const Key to_client = mix(lasting.to_client, fresh.to_client);
    const Key to_server = mix(lasting.to_server, fresh.to_server);
    return {is_client ? to_client : to_server, is_client ? to_server : to_client,
            mix(lasting.to_client, fresh.to_server)};
}

} // namespace

std::optional<SessionKeys> client_keys(const KeyPair& own, const message::Challenge& challenge) {
    const auto exchange = [&](Exchange& out, const Key& server_key) {
        return crypto_kx_client_session_keys(out.to_client.data(), out.to_server.data(), own.public_key.data(),
                                             own.secret_key.data(), server_key.data()) == 0;
    };
    Exchange lasting;
    Exchange fresh;
    if (!exchange(lasting, challenge.server_key) || !exchange(fresh, challenge.key)) {
        return std::nullopt;
    }
    return combine(lasting, fresh, true);
}

std::optional<SessionKeys> server_keys(const KeyPair& lasting, const KeyPair& own, const Key& client_key) {
    const auto exchange = [&](Exchange& out, const KeyPair& pair) {
        return crypto_kx_server_session_keys(out.to_server.data(), out.to_client.data(), pair.public_key.data(),
                                             pair.secret_key.data(), client_key.data()) == 0;
    };
    Exchange with_lasting;
    Exchange fresh;
    if (!exchange(with_lasting, lasting) || !exchange(fresh, own)) {
        return std::nullopt;
    }
    return combine(with_lasting, fresh, false);
}

Key stretch_password(std::string_view password, const Key& server_key) {
    static_assert(crypto_pwhash_SALTBYTES <= sizeof(Key));
    Key stretched{};
    const int outcome =
        crypto_pwhash(stretched.data(), stretched.size(), password.data(), password.size(), server_key.data(),
                      password_passes, password_memory_bytes, crypto_pwhash_ALG_ARGON2ID13);
    TACTUS_ASSERT(outcome == 0);
    return stretched;
}

Key password_proof(const Key& stretched_password, const SessionKeys& keys) {
    Key proof{};
    crypto_auth(proof.data(), keys.binding.data(), keys.binding.size(), stretched_password.data());
    return proof;
}

} // namespace tactus::net
