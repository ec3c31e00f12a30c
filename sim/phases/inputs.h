#pragma once

#include "sim/script/machine.h"

namespace tactus::sim {

void apply_inputs(const Tick& tick, Machine& machine, std::span<const Input> inputs);

} // namespace tactus::sim
