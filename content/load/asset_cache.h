#pragma once

#include "content/import/map/read_map.h"
#include "content/import/sheet/read_sheet.h"

#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace tactus::content {

/// Keeps maps and sheets from one load of a game to the next, for as long as their files stay as they are.
class AssetCache {
public:
    /// As read_map() and read_sheet().
    std::optional<map::Map> get_map(const std::filesystem::path& path, Diagnostics& diagnostics,
                                    const std::filesystem::path& root, map::tiled::Projects& projects);
    std::optional<sheet::Sheet> get_sheet(const std::filesystem::path& path, Diagnostics& diagnostics,
                                          const std::filesystem::path& root);

private:
    template <typename Asset>
    struct Entry {
        std::optional<Asset> asset; ///< One with errors is read again, as nothing says which files could mend it.
        Diagnostics problems;
        std::vector<std::pair<std::filesystem::path, std::filesystem::file_time_type>> files;
    };

    template <typename Asset, typename Read>
    static std::optional<Asset> get(Entry<Asset>& entry, const std::filesystem::path& path, Diagnostics& diagnostics,
                                    const Read& read);

    std::map<std::filesystem::path, Entry<map::Map>> maps_;
    std::map<std::filesystem::path, Entry<sheet::Sheet>> sheets_;
};

} // namespace tactus::content
