#pragma once

#include "content/script/check/symbols.h"

namespace tactus::content::script {

/// What the `body` blocks of a type and its ancestors come to.
sim::BodyDef body_of(Symbols& symbols, std::uint16_t type);

/// What the `attack` blocks of a type, or of one of its states, come to. The one for any box is last.
std::vector<sim::AttackDef> attacks_of(Symbols& symbols, const ReactionsInfo& reactions, std::uint16_t type);

} // namespace tactus::content::script
