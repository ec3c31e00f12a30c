#include "server/web/dtls.h"

#include "base/assert.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/sha.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <utility>

namespace tactus::server {
namespace {

// Public, like its key, which is the SHA-256 of the words below: see docs/security.md. client/web/page/link.js has its
// fingerprint.
constexpr std::string_view shared_certificate = R"(-----BEGIN CERTIFICATE-----
MIIBETCBt6ADAgECAgEBMAoGCCqGSM49BAMCMBExDzANBgNVBAMMBlRhY3R1czAg
Fw0wMDAxMDEwMDAwMDBaGA85OTk5MTIzMTIzNTk1OVowETEPMA0GA1UEAwwGVGFj
dHVzMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAENTq6qiF9r+axEzxJCWNC7yLK
ncoWXwID1wc0wD7nyxUUt0wmwipkyfTvL0dl/yQ3V6UH/H1vDFay7GA+QN+cCzAK
BggqhkjOPQQDAgNJADBGAiEA5E+md3/DtO7P1u+i87fE1kP3tzTv+dso6ICxZHmB
jPsCIQCL1Zu5ijjlE6E2ALRIQnIaY1bxFnVnzo+4DCP0lvltNQ==
-----END CERTIFICATE-----)";
constexpr std::string_view shared_key_words = "Tactus data channel";

constexpr long handshake_datagram_bytes = 1200;
constexpr long max_handshake_message_bytes = 16 << 10;
constexpr unsigned first_resend_microseconds = 300'000;
constexpr unsigned longest_resend_microseconds = 2'000'000;
constexpr net::Time cookie_period = std::chrono::minutes(10);
constexpr std::size_t max_record_bytes = 4096;

template <typename Object>
Object* allocated(Object* object) {
    if (object == nullptr) {
        throw std::bad_alloc();
    }
    return object;
}

void use_shared_certificate(SSL_CTX* context) {
    const std::unique_ptr<BIO, decltype(&BIO_free)> text(
        allocated(BIO_new_mem_buf(shared_certificate.data(), static_cast<int>(shared_certificate.size()))), BIO_free);
    const std::unique_ptr<X509, decltype(&X509_free)> certificate(
        PEM_read_bio_X509(text.get(), nullptr, nullptr, nullptr), X509_free);

    // An ECPrivateKey of RFC 5915: its version, the number, and the curve's name.
    constexpr std::array<std::uint8_t, 7> before{0x30, 0x31, 0x02, 0x01, 0x01, 0x04, 0x20};
    constexpr std::array<std::uint8_t, 12> after{0xA0, 0x0A, 0x06, 0x08, 0x2A, 0x86,
                                                 0x48, 0xCE, 0x3D, 0x03, 0x01, 0x07};
    std::array<std::uint8_t, before.size() + SHA256_DIGEST_LENGTH + after.size()> key{};
    std::ranges::copy(before, key.begin());
    SHA256(reinterpret_cast<const std::uint8_t*>(shared_key_words.data()), shared_key_words.size(),
           &key[before.size()]);
    std::ranges::copy(after, key.end() - after.size());

    const bool is_usable = SSL_CTX_use_certificate(context, certificate.get()) == 1 &&
                           SSL_CTX_use_PrivateKey_ASN1(EVP_PKEY_EC, context, key.data(), key.size()) == 1;
    TACTUS_ASSERT(is_usable);
}

} // namespace

struct Dtls::Callbacks {
    static Dtls& owner(BIO* wire) { return *static_cast<Dtls*>(BIO_get_data(wire)); }

    static int read(BIO* wire, char* into, int room) {
        const net::ByteSpan datagram = std::exchange(owner(wire).incoming_, {});
        BIO_clear_retry_flags(wire);
        if (datagram.empty() || std::cmp_greater(datagram.size(), room)) {
            BIO_set_retry_read(wire);
            return -1;
        }
        std::memcpy(into, datagram.data(), datagram.size());
        return static_cast<int>(datagram.size());
    }

    static int write(BIO* wire, const char* bytes, int size) {
        owner(wire).send_({reinterpret_cast<const std::uint8_t*>(bytes), static_cast<std::size_t>(size)});
        return size;
    }

    static long control(BIO* /*wire*/, int command, long /*number*/, void* /*pointer*/) {
        return command == BIO_CTRL_FLUSH ? 1 : 0;
    }

    static int make_cookie(SSL* ssl, unsigned char* cookie, unsigned* size) {
        *size = sizeof(Dtls::cookie_);
        std::memcpy(cookie, &owner(SSL_get_rbio(ssl)).cookie_, *size);
        return 1;
    }

    static int check_cookie(SSL* ssl, const unsigned char* cookie, unsigned size) {
        const std::size_t& expected = owner(SSL_get_rbio(ssl)).cookie_;
        return size == sizeof(expected) && CRYPTO_memcmp(cookie, &expected, size) == 0 ? 1 : 0;
    }

    static unsigned next_timeout(SSL* /*ssl*/, unsigned last) {
        return std::clamp(2 * last, first_resend_microseconds, longest_resend_microseconds);
    }

    static BIO_METHOD* method() {
        static BIO_METHOD* const made = [] {
            BIO_METHOD* methods = allocated(BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "datagrams"));
            BIO_meth_set_read(methods, read);
            BIO_meth_set_write(methods, write);
            BIO_meth_set_ctrl(methods, control);
            return methods;
        }();
        return made;
    }

    static SSL_CTX* context() {
        static SSL_CTX* const made = [] {
            SSL_CTX* settings = allocated(SSL_CTX_new(DTLS_method()));
            use_shared_certificate(settings);
            SSL_CTX_set_min_proto_version(settings, DTLS1_2_VERSION);
            SSL_CTX_set_cipher_list(settings, "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-ECDSA-CHACHA20-POLY1305");
            SSL_CTX_set_tlsext_use_srtp(settings, "SRTP_AEAD_AES_128_GCM:SRTP_AES128_CM_SHA1_80"); // Browsers offer it.
            SSL_CTX_set_options(settings, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
            SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
            SSL_CTX_set_max_cert_list(settings, max_handshake_message_bytes);
            SSL_CTX_set_cookie_generate_cb(settings, make_cookie);
            SSL_CTX_set_cookie_verify_cb(settings, check_cookie);
            return settings;
        }();
        return made;
    }
};

Dtls::Dtls(Role role, Sink send) : ssl_(allocated(SSL_new(Callbacks::context()))), send_(std::move(send)) {
    BIO* wire = allocated(BIO_new(Callbacks::method()));
    BIO_set_data(wire, this);
    BIO_set_init(wire, 1);
    SSL_set_bio(ssl_, wire, wire);
    SSL_set_mtu(ssl_, handshake_datagram_bytes);
    DTLS_set_timer_cb(ssl_, Callbacks::next_timeout);
    if (role == Role::server) {
        SSL_set_accept_state(ssl_);
    } else {
        SSL_set_connect_state(ssl_);
    }
}

Dtls::~Dtls() {
    if (is_open()) {
        SSL_shutdown(ssl_);
    }
    SSL_free(ssl_);
    ERR_clear_error();
}

bool Dtls::listen(net::ByteSpan datagram, const net::Route& route, net::Time now) {
    net::Route dated = route;
    dated.session = static_cast<std::uint32_t>(now / cookie_period);
    cookie_ = net::RouteHash()(dated);
    incoming_ = datagram;
    const std::unique_ptr<BIO_ADDR, decltype(&BIO_ADDR_free)> unused(allocated(BIO_ADDR_new()), BIO_ADDR_free);
    const bool is_proven = DTLSv1_listen(ssl_, unused.get()) == 1;
    incoming_ = {};
    ERR_clear_error();
    return is_proven;
}

void Dtls::read(net::ByteSpan datagram, const Sink& take) {
    incoming_ = datagram;
    std::array<std::uint8_t, max_record_bytes> record; // NOLINT(*-member-init): only what is filled is read.
    while (!has_ended_) {
        const int size = SSL_read(ssl_, record.data(), static_cast<int>(record.size()));
        if (size <= 0) {
            note_outcome(size);
            break;
        }
        take(net::ByteSpan(record).first(static_cast<std::size_t>(size)));
    }
    incoming_ = {};
}

void Dtls::write(net::ByteSpan bytes) {
    if (is_open() && !bytes.empty()) {
        note_outcome(SSL_write(ssl_, bytes.data(), static_cast<int>(bytes.size())));
    }
}

void Dtls::resend_if_due() {
    if (SSL_in_before(ssl_) == 1) {
        note_outcome(SSL_do_handshake(ssl_));
    } else if (!has_ended_ && DTLSv1_handle_timeout(ssl_) < 0) {
        has_ended_ = true;
        ERR_clear_error();
    }
}

bool Dtls::is_open() const {
    return !has_ended_ && SSL_is_init_finished(ssl_) == 1;
}

void Dtls::note_outcome(int outcome) {
    if (outcome <= 0 && SSL_get_error(ssl_, outcome) != SSL_ERROR_WANT_READ) {
        has_ended_ = true;
        ERR_clear_error(); // Or the thread's next call would be taken to have failed too.
    }
}

} // namespace tactus::server
