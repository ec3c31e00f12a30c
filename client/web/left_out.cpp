#include "os/page_text.h"

#define UTF8PROC_STATIC
#include <ogg/ogg.h>
#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

// The linker sends the libraries' calls here, and so leaves out what a page would download and never use.

extern "C" {

/// The page has the canvas, so SDL needs no video driver.
int __wrap_SDL_VideoInit(const char* /*driver*/) {
    return -1;
}

void __wrap_SDL_VideoQuit() {}

void __wrap_SDL_FreeSurface(void* /*surface*/) {}

// The browser has the tables that utf8proc would bring.
utf8proc_ssize_t __wrap_utf8proc_map(const char* text, std::size_t size, char** result, utf8proc_option_t options) {
    *result = tactus::os::compose_in_page({text, size}, (options & UTF8PROC_CASEFOLD) != 0);
    return *result == nullptr ? UTF8PROC_ERROR_INVALIDUTF8 : static_cast<utf8proc_ssize_t>(std::strlen(*result));
}

char32_t __wrap_utf8proc_toupper(char32_t character) {
    return tactus::os::capital_in_page(character);
}

/// It only lines text up in a terminal.
int __wrap_utf8proc_charwidth(char32_t /*character*/) {
    return 1;
}

// SDL's conversions of text bring the tables of East Asian encodings, about 100 kB. All text here is UTF-8.
std::intptr_t __wrap_iconv_open(const char* /*to*/, const char* /*from*/) {
    errno = EINVAL;
    return -1;
}

std::size_t __wrap_iconv(std::intptr_t /*converter*/, char** /*in*/, std::size_t* /*in_left*/, char** /*out*/,
                         std::size_t* /*out_left*/) {
    errno = EBADF;
    return SIZE_MAX;
}

int __wrap_iconv_close(std::intptr_t /*converter*/) {
    return 0;
}

int ge25519_frombytes(void* point, const unsigned char* bytes);
void ge25519_scalarmult(void* product, const unsigned char* scalar, const void* point);

/// libsodium's general multiplication, which takes constant time too, in place of a quicker one with 30 kB of tables.
void __wrap_ge25519_scalarmult_base(void* product, const unsigned char* scalar) {
    std::array<unsigned char, 32> encoded{}; // The base point of RFC 8032.
    encoded.fill(0x66);
    encoded[0] = 0x58;
    std::array<std::uint64_t, 20> base{}; // Room for a ge25519_p3.
    ge25519_frombytes(base.data(), encoded.data());
    ge25519_scalarmult(product, scalar, base.data());
}

/// The CRC of RFC 3533 a byte at a time, in place of a quicker form with 8 kB of tables.
void __wrap_ogg_page_checksum_set(ogg_page* page) {
    static const auto table = [] {
        constexpr std::uint32_t polynomial = 0x04c11db7;
        std::vector<std::uint32_t> remainders(256);
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t remainder = byte << 24U;
            for (int bit = 0; bit < 8; ++bit) {
                remainder = (remainder << 1U) ^ ((remainder >> 31U) * polynomial);
            }
            remainders[byte] = remainder;
        }
        return remainders;
    }();
    unsigned char* const field = page->header + 22;
    std::uint32_t crc = 0;
    std::memcpy(field, &crc, sizeof(crc));
    for (const auto& [bytes, size] : {std::pair(page->header, page->header_len), {page->body, page->body_len}}) {
        for (long index = 0; index < size; ++index) {
            crc = (crc << 8U) ^ table[(crc >> 24U) ^ bytes[index]];
        }
    }
    std::memcpy(field, &crc, sizeof(crc)); // wasm is little-endian, as Ogg is.
}

std::size_t __real_ZSTD_compress(void* into, std::size_t room, const void* bytes, std::size_t size, int level);

std::size_t __wrap_ZSTD_compress(void* into, std::size_t room, const void* bytes, std::size_t size, int /*level*/) {
    return __real_ZSTD_compress(into, room, bytes, size, 1);
}

} // extern "C"
