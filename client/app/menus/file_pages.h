#pragma once

#include "client/app/core/app.h"
#include "client/ui/page.h"

namespace tactus::client {

enum class FileKind : std::uint8_t { game, replay };

/// Those opened lately, and then those in the usual places.
std::vector<std::filesystem::path> find_files(const App& app, FileKind kind);

/// The last part of a path, to show.
std::string name_of_file(const std::filesystem::path& path);

/// Opens a page that lists find_files(), and leads to any other folder. `choose` is called once its pages have closed.
void open_file_page(const App& app, PageStack& pages, FileKind kind,
                    const std::function<void(const std::filesystem::path&)>& choose);

} // namespace tactus::client
