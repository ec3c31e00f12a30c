#pragma once

#include "base/result.h"
#include "content/game/identity.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::cli {

/// One file of an exported game.
struct ExportFile {
    std::string name; ///< From the export's top, with forward slashes.
    std::vector<std::uint8_t> bytes;
    bool is_executable = false;
};

inline ExportFile text_file(std::string name, std::string_view text) {
    return {std::move(name), {text.begin(), text.end()}};
}

/// All that a target makes its files of.
struct Shipment {
    content::LoadedGame game;   ///< As in `pack`. Its name is `game.logic.name`.
    content::Identity identity; ///< As the maker gave it.
    std::string file_stem;      ///< The name, made fit for a file on any system.
    std::vector<std::uint8_t> pack;
    std::filesystem::path player_folder;
    std::string server = "{}"; ///< In JSON, the words of a link to the server that a page joins.

    /// A file of the prebuilt player.
    Result<std::vector<std::uint8_t>> read_player_file(std::string_view name) const;
    /// The game's icon, or a plain one, as a square PNG file of 32 bits a pixel.
    std::vector<std::uint8_t> icon_png(std::int32_t side) const;
};

// The targets. Each export also gets LICENSES.txt.
Result<std::vector<ExportFile>> linux_files(const Shipment& shipment);
Result<std::vector<ExportFile>> web_files(const Shipment& shipment);
Result<std::vector<ExportFile>> windows_files(const Shipment& shipment);

} // namespace tactus::cli
