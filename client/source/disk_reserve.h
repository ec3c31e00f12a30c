#pragma once

#include "base/result.h"

#include <filesystem>

namespace tactus::client {

/// Fails if the disk that holds `path` has only the space left that saves may need. Recordings and exports stop there.
Result<void> check_disk_reserve(const std::filesystem::path& path);

} // namespace tactus::client
