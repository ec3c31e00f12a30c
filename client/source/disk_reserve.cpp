#include "client/source/disk_reserve.h"

#include "os/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::client {

Result<void> check_disk_reserve(const std::filesystem::path& path) {
    const Result<os::DiskSpace> disk = os::disk_space(path);
    if (!disk) {
        return {}; // Some file systems do not say, and a write that fails is reported anyway.
    }
    const std::uint64_t reserve = std::min<std::uint64_t>(256 * os::mebibyte, disk->total_bytes / 4);
    if (disk->free_bytes >= reserve) {
        return {};
    }
    return Error{fmt::format("{}: the disk has only {:.1f} MiB free, which is kept for saved games", path.string(),
                             static_cast<double>(disk->free_bytes) / os::mebibyte)};
}

} // namespace tactus::client
