#include "net/protocol/carried_parts.h"

#include <algorithm>
#include <utility>

namespace tactus::net {

std::vector<message::Carried> carried_parts(ByteSpan parcel) {
    std::vector<message::Carried> parts;
    while (!parcel.empty()) {
        const ByteSpan part = parcel.first(std::min(parcel.size(), carried_part_bytes));
        parcel = parcel.subspan(part.size());
        parts.push_back({Bytes(part.begin(), part.end()), parcel.empty()});
    }
    return parts;
}

std::optional<Bytes> CarriedParts::add(const message::Carried& part, std::size_t most_bytes) {
    is_too_long_ = is_too_long_ || bytes_.size() + part.bytes.size() > most_bytes;
    if (is_too_long_) {
        bytes_ = Bytes();
    } else {
        bytes_.insert(bytes_.end(), part.bytes.begin(), part.bytes.end());
    }
    if (!part.is_last) {
        return std::nullopt;
    }
    is_too_long_ = false;
    return std::exchange(bytes_, {});
}

} // namespace tactus::net
