#pragma once

#include "base/result.h"
#include "content/game/art.h"
#include "content/game/sounds.h"
#include "sim/game.h"

// What a client may rely on: every index, count and size in media that has passed these is in range.

namespace tactus::content {

Result<void> check_art(const Art& art, const sim::Game& logic);
Result<void> check_sounds(const Sounds& sounds, const sim::Game& logic);

} // namespace tactus::content
