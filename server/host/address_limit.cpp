#include "server/host/address_limit.h"

#include "net/transport/prefix.h"

#include <algorithm>

namespace tactus::server {

std::vector<AddressLimit::Charge> AddressLimit::charges_of(const std::string& host) const {
    constexpr unsigned site_bits = 48;
    constexpr int machines_of_a_site = 16;
    std::vector<Charge> charges{{net::prefix_text(host), interval_}};
    if (const std::optional<net::Prefix> machine = net::parse_prefix(host); machine && machine->bits > site_bits) {
        const net::Prefix site = net::prefix_around(machine->first, site_bits);
        charges.push_back({net::to_string(site), interval_ / machines_of_a_site});
    }
    return charges;
}

bool AddressLimit::take(const std::string& host, net::Time now) {
    if (now >= next_sweep_) {
        next_sweep_ = now + interval_;
        std::erase_if(owed_until_, [now](const auto& entry) { return entry.second <= now; });
    }
    const std::vector<Charge> charges = charges_of(host);
    const auto owed_after = [&](const Charge& charge) {
        const auto found = owed_until_.find(charge.prefix);
        return (found == owed_until_.end() ? now : std::max(found->second, now)) + charge.cost;
    };
    if (std::ranges::any_of(charges, [&](const Charge& charge) { return owed_after(charge) > now + credit_; })) {
        return false;
    }
    for (const Charge& charge : charges) {
        owed_until_.insert_or_assign(charge.prefix, owed_after(charge));
    }
    return true;
}

void AddressLimit::give_back(const std::string& host) {
    for (const Charge& charge : charges_of(host)) {
        if (const auto found = owed_until_.find(charge.prefix); found != owed_until_.end()) {
            found->second -= charge.cost;
        }
    }
}

} // namespace tactus::server
