#pragma once

#include "sim/script/builtin.h"
#include "sim/tick/workspace.h"

namespace tactus::sim {

/// The parts of a step, in order.
enum class Stage : std::uint8_t {
    inputs,
    states,
    messages,
    solids,
    bodies,
    edges,
    contacts,
    hits,
    timers,
    separation,
    handlers,
    removal,
    levels, ///< start_world() has only this one.
    upkeep,
    none, ///< The step is over.
};

/// One run of a function.
struct Call {
    TickView view;
    std::uint32_t function = 0;
    std::uint32_t depth = 0;        ///< 0 for a handler, or a block of a state.
    std::uint32_t slot = no_slot;   ///< Of the running object, or of a bot's avatar.
    std::uint16_t type = no_index;  ///< Of the running object or the bot.
    std::uint16_t state = no_index; ///< Likewise.
    bool is_bot = false;
    const Cell* registers = nullptr;
};

/// What a tool is told of the steps of a game from watched(). It sees everything read-only, so it changes no result.
struct Watcher {
    /// The stage before it has ended.
    virtual void begin_stage(const TickView& /*view*/, Stage /*stage*/) {}

    /// These come in pairs, however the function ends. `call` lasts from one to the other.
    virtual void enter(const Call& /*call*/) {}
    virtual void leave(const Call& /*call*/) {}

    virtual void enter_builtin(const Builtin& /*builtin*/) {}
    virtual void leave_builtin() {}

    /// The innermost call is about to run this one of Function::code.
    virtual void instruction(std::size_t /*index*/) {}
    /// It has failed at this one, and no call has been left yet.
    virtual void fault(std::size_t /*index*/, const std::string& /*message*/) {}

protected:
    ~Watcher() = default;
};

} // namespace tactus::sim
