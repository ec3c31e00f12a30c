#pragma once

#include "content/load/folder.h"

namespace tactus::content {

/// Warns of each file that looks like a part of the game, and is not. Call it once the whole game has been read.
void warn_of_unused_files(const GameFolder& folder, Diagnostics& diagnostics);

} // namespace tactus::content
