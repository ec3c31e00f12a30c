#pragma once

#include "sim/script/machine.h"

// The builtins that make a level. levels.cpp lists them.

namespace tactus::sim::generation {

/// Whether the running script is an `on generate`.
bool is_under_way(const Machine& machine);

/// While it is: gives a kind to the level's squares in a rectangle, which may stick out of it.
void fill(Machine& machine, Cell x, Cell y, Cell columns, Cell rows, Cell kind);

void resize_level(Machine& machine, Cell* r);
void fill_cells(Machine& machine, Cell* r);
void stamp(Machine& machine, Cell* r);
void columns_of(Machine& machine, Cell* r);
void rows_of(Machine& machine, Cell* r);

} // namespace tactus::sim::generation
