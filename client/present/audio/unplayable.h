#pragma once

#include "base/result.h"
#include "content/game/sounds.h"
#include "content/text/diagnostics.h"

#include <cstdio>

namespace tactus::client {

inline void warn_of_unplayable(const content::Sound& sound, const Error& error) {
    std::fprintf(stderr, "warning: sound '%s' cannot be played: %s\n", content::printable(sound.name).c_str(),
                 error.message.c_str());
}

} // namespace tactus::client
