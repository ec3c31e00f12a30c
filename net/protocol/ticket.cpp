#include "net/protocol/ticket.h"

#include "content/text/secret_text.h"
#include "content/text/source_text.h"
#include "net/protocol/messages.h"
#include "os/files.h"

#include <nlohmann/json.hpp>
#include <sodium.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <tuple>

namespace tactus::net {
namespace {

constexpr int in_ticket = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr int in_pem = sodium_base64_VARIANT_ORIGINAL;

/// An Ed25519 key in DER is always these bytes, and then its own 32 (RFC 8410).
struct PemForm {
    std::string label;
    Bytes prefix;
};
const PemForm secret_form{"PRIVATE KEY", {0x30, 0x2e, 2, 1, 0, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 4, 0x22, 4, 0x20}};
const PemForm public_form{"PUBLIC KEY", {0x30, 0x2a, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 3, 0x21, 0}};

ByteSpan bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string to_base64(ByteSpan bytes, int variant) {
    std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), variant);
    text.pop_back();
    return text;
}

/// Empty for what is not base64.
Bytes from_base64(std::string_view text, int variant) {
    Bytes bytes(text.size() + 1);
    std::size_t size = 0;
    const char* spaces = variant == in_pem ? " \t\n" : nullptr;
    const int outcome =
        sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), spaces, &size, nullptr, variant);
    bytes.resize(outcome == 0 ? size : 0);
    return bytes;
}

struct SigningKeys {
    explicit SigningKeys(const Key& seed) { crypto_sign_seed_keypair(public_key.data(), secret.data(), seed.data()); }

    Key public_key{};
    std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret{};
};

std::string to_pem(const PemForm& form, const Key& key) {
    Bytes der = form.prefix;
    std::ranges::copy(key, std::back_inserter(der));
    return "-----BEGIN " + form.label + "-----\n" + to_base64(der, in_pem) + "\n-----END " + form.label + "-----\n";
}

Result<Key> read_pem(const PemForm& form, const std::filesystem::path& file) {
    const Result<std::string> text = content::read_secret_text(file);
    if (!text) {
        return text.error();
    }
    const std::string opening = "-----BEGIN " + form.label + "-----";
    const std::size_t found = text->find(opening);
    const std::string body = found == std::string::npos ? "" : text->substr(found + opening.size());
    const Bytes der = from_base64(body.substr(0, body.find('-')), in_pem);
    Key key{};
    if (der.size() != form.prefix.size() + key.size() ||
        !std::equal(form.prefix.begin(), form.prefix.end(), der.begin())) {
        return Error{file.string() + ":1:1: expected an Ed25519 " + form.label +
                     " in PEM form, as `tactus ticket --make-keys` writes"};
    }
    std::ranges::copy(ByteSpan(der).last(key.size()), key.begin());
    return key;
}

bool has_ticket_form(std::string_view text) {
    return text.size() <= max_ticket_bytes && std::ranges::count(text, '.') == 2;
}

Result<Ticket> read_claims(const nlohmann::json& claims) {
    Ticket ticket;
    const auto lacks = [](const std::string& claim) { return Error{"The ticket has no valid '" + claim + "' claim."}; };
    for (const auto& [key, text] :
         {std::pair{"jti", &ticket.id}, std::pair{"sub", &ticket.player}, std::pair{"aud", &ticket.server},
          std::pair{"room", &ticket.room}, std::pair{"name", &ticket.name}}) {
        if (const auto found = claims.find(key); found != claims.end()) {
            // Some libraries write a single audience as a list of one.
            const nlohmann::json& value = found->is_array() && found->size() == 1 ? found->front() : *found;
            if (!value.is_string() || value.get_ref<const std::string&>().size() > max_ticket_claim_bytes) {
                return lacks(key);
            }
            *text = value.get<std::string>();
        }
    }
    if (ticket.id.empty() || ticket.player.empty() || (ticket.server.empty() && ticket.room.empty())) {
        return lacks(ticket.id.empty() ? "jti" : (ticket.player.empty() ? "sub" : "aud' or 'room"));
    }
    for (const auto& [key, time, otherwise] :
         {std::tuple{"exp", &ticket.expires, -1}, std::tuple{"nbf", &ticket.not_before, 0}}) {
        const nlohmann::json value = claims.value(key, nlohmann::json(otherwise));
        if (!value.is_number() || value < 0 || value > 1e15) {
            return lacks(key);
        }
        *time = value.get<std::int64_t>();
    }
    const nlohmann::json seats = claims.value("seats", nlohmann::json(1));
    if (!seats.is_number_integer() || seats < 0 || seats > sim::limits::players) {
        return lacks("seats");
    }
    ticket.seats = seats.get<std::uint32_t>();
    ticket.name = printable(ticket.name, max_name_bytes);
    return ticket;
}

} // namespace

std::string sign_ticket(const Ticket& ticket, const Key& secret_key) {
    nlohmann::json claims{{"jti", ticket.id}, {"sub", ticket.player}, {"exp", ticket.expires}, {"seats", ticket.seats}};
    for (const auto& [key, text] : {std::pair{"aud", ticket.server}, std::pair{"room", ticket.room},
                                    std::pair{"name", ticket.name}, std::pair{"server_key", ticket.server_key}}) {
        if (!text.empty()) {
            claims[key] = text;
        }
    }
    if (ticket.not_before != 0) {
        claims["nbf"] = ticket.not_before;
    }
    const std::string signed_part = to_base64(bytes_of(R"({"alg":"EdDSA","typ":"JWT"})"), in_ticket) + "." +
                                    to_base64(bytes_of(claims.dump()), in_ticket);
    Bytes signature(crypto_sign_BYTES);
    crypto_sign_detached(signature.data(), nullptr, bytes_of(signed_part).data(), signed_part.size(),
                         SigningKeys(secret_key).secret.data());
    return signed_part + "." + to_base64(signature, in_ticket);
}

Result<Ticket> read_ticket(std::string_view text, const Key& public_key) {
    if (!has_ticket_form(text)) {
        return Error{"That is not a ticket."};
    }
    // The header's choice of algorithm is never looked at, and nothing is parsed until the signature holds.
    const std::string_view signed_part = text.substr(0, text.rfind('.'));
    const Bytes signature = from_base64(text.substr(signed_part.size() + 1), in_ticket);
    if (signature.size() != crypto_sign_BYTES ||
        crypto_sign_verify_detached(signature.data(), bytes_of(signed_part).data(), signed_part.size(),
                                    public_key.data()) != 0) {
        return Error{"The ticket was not signed by this server's matchmaker."};
    }
    const Bytes claims = from_base64(signed_part.substr(signed_part.find('.') + 1), in_ticket);
    return read_claims(nlohmann::json::parse(std::string(claims.begin(), claims.end()), nullptr, false));
}

std::optional<Key> server_key_in_ticket(std::string_view text) {
    if (!has_ticket_form(text)) {
        return std::nullopt;
    }
    const Bytes bytes = from_base64(text.substr(0, text.rfind('.')).substr(text.find('.') + 1), in_ticket);
    const nlohmann::json claims = nlohmann::json::parse(std::string(bytes.begin(), bytes.end()), nullptr, false);
    const auto found = claims.find("server_key");
    if (found == claims.end()) {
        return std::nullopt;
    }
    // No server has the key of zeros, so a damaged claim lets none pass.
    return parse_key(found->is_string() ? found->get<std::string>() : "").value_or(Key{});
}

Result<std::vector<std::string>> read_ticket_file(const std::filesystem::path& file) {
    const Result<std::string> text = content::read_secret_text(file);
    if (!text) {
        return text.error();
    }
    std::istringstream words(*text);
    std::vector<std::string> tickets(std::istream_iterator<std::string>(words), {});
    if (tickets.empty() || !std::ranges::all_of(tickets, has_ticket_form)) {
        return Error{file.string() + ":1:1: expected a ticket on each line, as `tactus ticket` prints"};
    }
    return tickets;
}

Result<void> make_ticket_keys(const std::filesystem::path& secret_file, const std::filesystem::path& public_file) {
    std::error_code ignored;
    for (const std::filesystem::path& file : {secret_file, public_file}) {
        if (exists(file, ignored)) {
            return Error{file.string() + ": it exists already, and a key is never replaced"};
        }
    }
    const Key seed = random_key();
    if (Result<void> made = os::write_file(secret_file, to_pem(secret_form, seed), os::new_secret); !made) {
        return made;
    }
    return os::write_file(public_file, to_pem(public_form, SigningKeys(seed).public_key));
}

Result<Key> read_ticket_secret_key(const std::filesystem::path& file) {
    return read_pem(secret_form, file);
}

Result<Key> read_ticket_public_key(const std::filesystem::path& file) {
    return read_pem(public_form, file);
}

} // namespace tactus::net
