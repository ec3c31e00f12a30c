#pragma once

#include "content/script/typed/tree.h"

#include <deque>

namespace tactus::content::script {

/// Adds a function to `program` for each routine that has none, in order. They have been checked without an error.
void generate(const std::deque<Routine>& routines, sim::Program& program, Reporter& reporter);

} // namespace tactus::content::script
