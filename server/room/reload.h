#pragma once

#include "server/room/room.h"

namespace tactus::server {

/// Turns a match of the game `from` into one of `to`, for a room with these settled options. It fails for whatever is
/// known to keep that room from opening, such as a guest who would have no seat.
Result<void> carry_match_over(Recovery& match, const content::LoadedGame& from, const content::LoadedGame& to,
                              const RoomOptions& options);

} // namespace tactus::server
