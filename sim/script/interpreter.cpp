#include "sim/script/interpreter.h"

namespace tactus::sim {

template ScriptOutcome Machine::execute<false>(std::uint32_t function, Cell* r, std::uint32_t depth);

} // namespace tactus::sim
