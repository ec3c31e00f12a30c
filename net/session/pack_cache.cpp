#include "net/session/pack_cache.h"

#include "os/files.h"

#include <algorithm>

namespace tactus::net {
namespace {

namespace fs = std::filesystem;

bool is_cache_file(const fs::path& path) {
    const std::string stem = path.stem().string();
    return (path.extension() == ".tpk" || path.extension() == ".part") && stem.size() == 2 * sizeof(content::Digest) &&
           stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

} // namespace

fs::path PackCache::path_of(const content::Digest& digest, const char* extension) const {
    return folder_ / (content::to_hex(digest) + extension);
}

std::optional<Bytes> PackCache::find(const content::Digest& digest) const {
    Result<Bytes> bytes = os::read_file(path_of(digest), content::max_pack_bytes);
    if (!bytes || content::digest_of(*bytes) != digest) {
        return std::nullopt;
    }
    std::error_code ignored;
    fs::last_write_time(path_of(digest), fs::file_time_type::clock::now(), ignored);
    return std::move(bytes).value();
}

Result<void> PackCache::add(ByteSpan pack) const {
    return write(path_of(content::digest_of(pack)), pack);
}

Bytes PackCache::find_start(const content::Digest& digest) const {
    Result<Bytes> bytes = os::read_file(path_of(digest, ".part"), content::max_pack_bytes);
    return bytes ? std::move(bytes).value() : Bytes{};
}

Result<void> PackCache::keep_start(const content::Digest& digest, ByteSpan start) const {
    return write(path_of(digest, ".part"), start);
}

void PackCache::forget_start(const content::Digest& digest) const {
    std::error_code ignored;
    fs::remove(path_of(digest, ".part"), ignored);
}

Result<void> PackCache::write(const fs::path& path, ByteSpan bytes) const {
    Result<void> written = os::write_file(path, bytes, {.makes_folders = true});
    trim(path);
    return written;
}

void PackCache::trim(const fs::path& newest) const {
    // Other clients share the folder, so any file may vanish at any moment.
    std::error_code error;
    std::vector<std::tuple<fs::file_time_type, fs::path, std::uint64_t>> files;
    std::uint64_t total = 0;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code gone;
        const std::uint64_t size = entry->file_size(gone);
        if (!gone && is_cache_file(entry->path())) {
            files.emplace_back(entry->last_write_time(gone), entry->path(), size);
            total += size;
        }
    }
    std::ranges::sort(files);
    for (const auto& [time, path, size] : files) {
        if (total > max_bytes_ && path != newest) {
            fs::remove(path, error);
            total -= size;
        }
    }
}

} // namespace tactus::net
