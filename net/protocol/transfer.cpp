#include "net/protocol/transfer.h"

#include "content/pack/pack.h"

#include <algorithm>

namespace tactus::net {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{16} << 10U;
constexpr int chunks_per_call = 4;
constexpr std::size_t max_backlog_bytes = std::size_t{96} << 10U;

} // namespace

void Upload::send_some(Link& link) {
    for (int chunk = 0; chunk < chunks_per_call && bytes_ && link.backlog() < max_backlog_bytes; ++chunk) {
        const ByteSpan part = ByteSpan(*bytes_).subspan(sent_, std::min(chunk_bytes, bytes_->size() - sent_));
        link.send(message::Chunk{bytes_->size(), Bytes(part.begin(), part.end())});
        sent_ += part.size();
        if (sent_ == bytes_->size()) {
            bytes_.reset();
        }
    }
}

Result<std::optional<Bytes>> Download::add(const message::Chunk& chunk) {
    if (chunk.total_bytes > content::max_pack_bytes) {
        return Error{"it is " + std::to_string(chunk.total_bytes) + " bytes; the most is " +
                     std::to_string(content::max_pack_bytes)};
    }
    if (chunk.bytes.empty() || bytes_.size() + chunk.bytes.size() > chunk.total_bytes ||
        (!bytes_.empty() && chunk.total_bytes != total_bytes_)) {
        return Error{"its parts do not add up to its size"};
    }
    total_bytes_ = chunk.total_bytes;
    bytes_.insert(bytes_.end(), chunk.bytes.begin(), chunk.bytes.end());
    return bytes_.size() < total_bytes_ ? std::nullopt : std::optional(std::exchange(bytes_, {}));
}

} // namespace tactus::net
