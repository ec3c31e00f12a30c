#include "content/load/asset_cache.h"

#include "os/files.h"

#include <algorithm>

namespace tactus::content {

namespace fs = std::filesystem;

template <typename Asset, typename Read>
std::optional<Asset> AssetCache::get(Entry<Asset>& entry, const fs::path& path, Diagnostics& diagnostics,
                                     const Read& read) {
    const auto has_changed = [](const auto& file) { return os::write_time(file.first) != file.second; };
    if (!entry.asset || std::ranges::any_of(entry.files, has_changed)) {
        entry.files = {{path, os::write_time(path)}};
        entry.problems = {};
        entry.asset = read(entry.problems);
        if (entry.asset) {
            for (const fs::path& file : entry.asset->files) {
                entry.files.emplace_back(file, os::write_time(file));
            }
        }
    }
    diagnostics.append(entry.problems);
    return entry.asset;
}

std::optional<map::Map> AssetCache::get_map(const fs::path& path, Diagnostics& diagnostics, const fs::path& root,
                                            map::tiled::Projects& projects) {
    return get(maps_[path], path, diagnostics,
               [&](Diagnostics& problems) { return read_map(path, problems, root, &projects); });
}

std::optional<sheet::Sheet> AssetCache::get_sheet(const fs::path& path, Diagnostics& diagnostics,
                                                  const fs::path& root) {
    return get(sheets_[path], path, diagnostics,
               [&](Diagnostics& problems) { return read_sheet(path, problems, root); });
}

} // namespace tactus::content
