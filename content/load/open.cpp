#include "content/load/open.h"

#include <cstdio>

namespace tactus::content {

Result<LoadedGame> open_game(const std::filesystem::path& path, const LoadOptions& options) {
    Diagnostics diagnostics;
    std::optional<LoadedGame> game = load_game(path, options, diagnostics);
    if (!game) {
        return to_error(diagnostics);
    }
    std::fputs(diagnostics.text().c_str(), stderr);
    return std::move(*game);
}

Error to_error(const Diagnostics& diagnostics) {
    std::string text = diagnostics.text();
    if (text.ends_with('\n')) {
        text.pop_back();
    }
    return {std::move(text)};
}

} // namespace tactus::content
