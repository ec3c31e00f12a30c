#pragma once

#include "sim/game/value.h"

namespace tactus::sim {

class Machine;

/// Answers Op::ask for code that runs on a client. The numbers of the questions are the client's business.
class Questions {
public:
    /// Takes operands from anywhere. It faults the machine if there is no answer.
    virtual Cell answer(Machine& machine, std::int32_t question, Cell first, Cell second) = 0;

protected:
    ~Questions() = default;
};

} // namespace tactus::sim
