#pragma once

#include "content/script/emit/source_map.h"
#include "content/script/typed/tree.h"

#include <deque>

namespace tactus::content::script {

/// Adds a function to `program` for each routine that has none, in order. They have been checked without an error.
/// `map` gets where their statements and locals lie, but not yet the locals' LocalPlace::variable.
void generate(const std::deque<Routine>& routines, sim::Program& program, Reporter& reporter, SourceMap* map = nullptr);

} // namespace tactus::content::script
