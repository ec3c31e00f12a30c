// Anyone can encrypt, checksum and compress what they like, but a fuzzer cannot. In this program alone, these take the
// place of the shared libraries' functions, so that a mutated byte reaches the code behind them.

#include "tests/fuzz/target.h"

#include <sodium.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>

namespace {

constexpr std::size_t tag_bytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
std::uint64_t random_state = 0;

} // namespace

void tactus::fuzz::restart_randomness() {
    TACTUS_ASSERT(sodium_init() >= 0); // The first call draws some.
    random_state = 0;
}

// The parameters are named as the libraries' headers name them.
extern "C" {

void randombytes_buf(void* const buf, const std::size_t size) {
    std::generate_n(static_cast<std::uint8_t*>(buf), size, [] {
        random_state = random_state * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint8_t>(random_state >> 56U);
    });
}

int crypto_aead_chacha20poly1305_ietf_encrypt(unsigned char* c, unsigned long long* /*clen_p*/, const unsigned char* m,
                                              unsigned long long mlen, const unsigned char* /*ad*/,
                                              unsigned long long /*adlen*/, const unsigned char* /*nsec*/,
                                              const unsigned char* /*npub*/, const unsigned char* /*k*/) {
    std::fill_n(std::copy_n(m, mlen, c), tag_bytes, 0);
    return 0;
}

int crypto_aead_chacha20poly1305_ietf_decrypt(unsigned char* m, unsigned long long* /*mlen_p*/, unsigned char* /*nsec*/,
                                              const unsigned char* c, unsigned long long clen,
                                              const unsigned char* /*ad*/, unsigned long long /*adlen*/,
                                              const unsigned char* /*npub*/, const unsigned char* /*k*/) {
    std::copy_n(c, clen - tag_bytes, m);
    return 0;
}

/// A player's proof, and a ticket's signature.
int crypto_sign_verify_detached(const unsigned char* /*sig*/, const unsigned char* /*m*/, unsigned long long /*mlen*/,
                                const unsigned char* /*pk*/) {
    return 0;
}

/// A pack's digests. Not zero, which means "no pack".
int crypto_generichash_blake2b(unsigned char* out, std::size_t outlen, const unsigned char* /*in*/,
                               unsigned long long /*inlen*/, const unsigned char* /*key*/, std::size_t /*keylen*/) {
    std::fill_n(out, outlen, 1);
    return 0;
}

/// A replay's checksums. The world's hash is compiled into sim/, and stays real.
XXH64_hash_t XXH3_64bits(const void* /*input*/, std::size_t /*length*/) {
    return 0;
}

/// A real frame, with the bytes stored as they are.
std::size_t ZSTD_compress(void* dst, std::size_t dstCapacity, const void* src, std::size_t srcSize,
                          int /*compressionLevel*/) {
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    return ZSTD_compressCCtx(context.get(), dst, dstCapacity, src, srcSize, ZSTD_minCLevel());
}

} // extern "C"
