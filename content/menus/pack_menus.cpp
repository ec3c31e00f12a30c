// A step of the build: `pack-menus FOLDER FILE` writes a game's pack as the C++ of menus_pack().
#include "content/load/open.h"
#include "content/pack/pack.h"
#include "os/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>

namespace {

using namespace tactus;

Result<void> pack_menus(const std::filesystem::path& folder, const std::filesystem::path& file) {
    const Result<content::LoadedGame> game = content::open_game(folder);
    // Uncompressed, it adds 10 kB less to the web player, which is sent compressed as a whole.
    const Result<std::vector<std::uint8_t>> pack =
        game ? content::encode_pack(*game, {.compressed = false}) : game.error();
    if (!pack) {
        return pack.error();
    }
    return os::write_file(file, fmt::format("#include \"content/menus/menus.h\"\n\n"
                                            "constexpr std::uint8_t bytes[] = {{\n{}}};\n\n"
                                            "std::span<const std::uint8_t> tactus::content::menus_pack() {{\n"
                                            "    return bytes;\n}}\n",
                                            fmt::join(*pack, ",\n")));
}

} // namespace

int main(int argc, char** argv) {
    const Result<void> packed = argc == 3 ? pack_menus(argv[1], argv[2]) : Error{"usage: pack-menus FOLDER FILE"};
    if (!packed) {
        std::fprintf(stderr, "%s\n", packed.error().message.c_str());
    }
    return packed ? 0 : 1;
}
