#pragma once

#include "content/pack/pack.h"
#include "net/transport/transport.h"

#include <filesystem>

namespace tactus::net {

/// Downloaded packs, each named by its digest. Those that have gone longest unused make room for new ones.
class PackCache {
public:
    static constexpr std::uint64_t default_max_bytes = std::uint64_t{512} << 20U;

    explicit PackCache(std::filesystem::path folder, std::uint64_t max_bytes = default_max_bytes)
        : folder_(std::move(folder)), max_bytes_(max_bytes) {}

    /// Nothing if it is missing or damaged.
    std::optional<Bytes> find(const content::Digest& digest) const;

    Result<void> add(ByteSpan pack) const;

    /// The start of a pack whose download broke off, or no bytes. Nothing can vouch for it until the rest has come.
    Bytes find_start(const content::Digest& digest) const;
    Result<void> keep_start(const content::Digest& digest, ByteSpan start) const;
    void forget_start(const content::Digest& digest) const;

private:
    std::filesystem::path path_of(const content::Digest& digest, const char* extension = ".tpk") const;
    Result<void> write(const std::filesystem::path& path, ByteSpan bytes) const;
    void trim(const std::filesystem::path& newest) const;

    std::filesystem::path folder_;
    std::uint64_t max_bytes_;
};

} // namespace tactus::net
