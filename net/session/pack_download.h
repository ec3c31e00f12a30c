#pragma once

#include "net/protocol/transfer.h"
#include "net/session/pack_cache.h"

namespace tactus::net {

/// A pack on its way. What has come is kept in the cache, so that even another run of the client goes on from there.
class PackDownload {
public:
    enum class Start : std::uint8_t { from_cache, afresh };

    /// With an empty `cache_folder`, nothing is kept.
    PackDownload(const content::Digest& digest, const std::filesystem::path& cache_folder,
                 Start start = Start::from_cache);
    PackDownload(const PackDownload&) = delete;
    PackDownload& operator=(const PackDownload&) = delete;
    ~PackDownload() { keep(); }

    /// The last block fails if the whole does not have the digest.
    Result<void> add(ByteSpan block);

    /// Whether it began with bytes from the cache, which a failure may then be due to.
    bool has_old_start() const { return has_old_start_; }
    Download& blocks() { return blocks_; }

private:
    void keep();

    content::Digest digest_;
    std::optional<PackCache> cache_; ///< None once there is nothing more to keep.
    Download blocks_{pack_transfer};
    std::size_t kept_bytes_ = 0;
    bool has_old_start_ = false;
};

} // namespace tactus::net
