#pragma once

#include "net/protocol/messages.h"

// A parcel of saved values may be longer than a message.

namespace tactus::net {

inline constexpr std::size_t carried_part_bytes = 4000; ///< So that it fits in a client's message.

std::vector<message::Carried> carried_parts(ByteSpan parcel);

/// Puts them together again.
class CarriedParts {
public:
    /// The parcel, once it is whole. One of over `most_bytes` is given as empty, which no parcel is.
    std::optional<Bytes> add(const message::Carried& part, std::size_t most_bytes);

private:
    Bytes bytes_;
    bool is_too_long_ = false;
};

} // namespace tactus::net
