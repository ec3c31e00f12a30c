#include "net/protocol/identity.h"

#include <sodium.h>

namespace tactus::net {
namespace {

static_assert(sizeof(message::Join::player_proof) == crypto_sign_BYTES && sizeof(Key) == crypto_sign_SEEDBYTES);

/// From here to twice this, which is where those with a key or a name begin.
constexpr Owner anonymous_owners = Owner{1} << 61U;

/// The lowest numbers are left for hosts and their bots.
Owner owner_from(std::string_view source, ByteSpan bytes) {
    Bytes whole(source.begin(), source.end());
    whole.insert(whole.end(), bytes.begin(), bytes.end());
    Key digest{};
    crypto_generichash(digest.data(), digest.size(), whole.data(), whole.size(), nullptr, 0);
    Owner owner = 0;
    for (std::size_t byte = 0; byte < sizeof(Owner); ++byte) {
        owner = owner << 8U | digest[byte];
    }
    return owner >> 2U | Owner{1} << 62U;
}

struct Signer {
    Key public_key{};
    std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret_key{};

    explicit Signer(const Key& secret) {
        crypto_sign_seed_keypair(public_key.data(), secret_key.data(), secret.data());
    }
};

} // namespace

bool is_anonymous(std::uint64_t identity) {
    return identity / anonymous_owners == 1;
}

Owner owner_named(std::string_view name) {
    return owner_from("name:", Bytes(name.begin(), name.end()));
}

Key player_key(const Key& secret) {
    return Signer(secret).public_key;
}

void prove_identity(message::Join& join, const Key& secret, const SessionKeys& keys) {
    const Signer signer(secret);
    join.player_key = signer.public_key;
    crypto_sign_detached(join.player_proof.data(), nullptr, keys.binding.data(), keys.binding.size(),
                         signer.secret_key.data());
}

std::optional<Owner> owner_of(const message::Join& join, const SessionKeys& keys, const Key& host_key) {
    if (join.player_key == Key{}) {
        return (owner_from("stranger:", random_key()) >> 4U) + anonymous_owners;
    }
    if (crypto_sign_verify_detached(join.player_proof.data(), keys.binding.data(), keys.binding.size(),
                                    join.player_key.data()) != 0) {
        return std::nullopt;
    }
    return join.player_key == host_key ? host_owner : owner_from("key:", join.player_key);
}

} // namespace tactus::net
