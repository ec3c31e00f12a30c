#pragma once

#include "cli/explore/search.h"

namespace tactus::cli {

/// The same problem by a shorter and plainer plan. It tries no more once it has simulated about `tick_budget` ticks.
Finding shrink(const SearchSetup& setup, Finding finding, std::uint64_t tick_budget);

} // namespace tactus::cli
