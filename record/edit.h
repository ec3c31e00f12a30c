#pragma once

#include "record/playback.h"
#include "record/writer.h"

namespace tactus::record {

/// Options for a file that is to be like `replay`, and to appear only once it is whole.
WriterOptions options_like(const Playback& replay);

/// Writes ticks `from` to `to` as a replay that plays alone.
Result<void> trim(Playback& replay, std::uint64_t from, std::uint64_t to, const std::filesystem::path& path,
                  const WriterOptions& options);

/// Writes what the replay's inputs do on `game` and on this engine. `path` may be the replay's own.
Result<void> rerecord(Playback& replay, content::LoadedGame game, const std::filesystem::path& path,
                      const WriterOptions& options);

} // namespace tactus::record
