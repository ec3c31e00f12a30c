#include "cli/dap/tracer.h"

#include <algorithm>

namespace tactus::cli::dap {

void Tracer::listen(std::function<void(Event)> listener) {
    listener_ = std::move(listener);
    event_ = 0;
    stage_ = sim::Stage::none;
}

void Tracer::begin_stage(const sim::TickView& view, sim::Stage stage) {
    world_ = static_cast<const sim::World*>(&view.world); // Only a World is ever stepped.
    game_ = &view.game;
    work_ = &view.work;
    tell(Event::done);
    stage_ = stage;
    goto_slot_ = sim::no_slot;
}

void Tracer::enter(const sim::Call& call) {
    tell(Event::done);
    goto_slot_ = goto_slot_ == call.slot ? goto_slot_ : sim::no_slot;
    const std::optional<std::uint32_t> cell = map_.function(call.function).wait_cell;
    calls_.push_back({.function = call.function,
                      .slot = call.slot,
                      .registers = call.registers,
                      .began = event_,
                      .is_resumed = cell && cells_of(*world_, *game_, world_->objects[call.slot])[*cell] != 0});
}

void Tracer::leave(const sim::Call& call) {
    tell(Event::done);
    const sim::Function& function = game_->program.functions[call.function];
    if (const std::size_t last = calls_.back().instruction; function.code[last].op == sim::Op::go_to) {
        goto_slot_ = call.slot;
        goto_ = {event_, function.lines[last]};
    }
    calls_.pop_back();
}

void Tracer::instruction(std::size_t index) {
    Running& call = calls_.back();
    const CodeMap::Function& function = map_.function(call.function);
    const std::uint32_t innermost = function.innermost[index];
    std::uint32_t starting = function.starting[index];
    if (starting == no_statement && (innermost == call.statement || innermost == no_statement)) {
        call.instruction = index;
        return;
    }
    tell(Event::done);
    call.instruction = index;
    for (; starting < function.statements.size() && function.statements[starting].first == index; ++starting) {
        call.statement = starting;
        tell(Event::statement);
    }
    call.statement = innermost;
}

void Tracer::fault(std::size_t index, const std::string& message) {
    tell(Event::done);
    calls_.back().instruction = index;
    fault_ = message;
    tell(Event::fault);
}

Thread Tracer::thread() const {
    Thread thread;
    for (const Running& call : calls_) {
        const CodeMap::Function& function = map_.function(call.function);
        if (function.is_hidden) {
            continue;
        }
        if (thread.depth == 0) {
            thread = {.object = id_of(*world_, call.slot),
                      .began = call.began,
                      .run = function.wait_cell ? call.function : sim::no_function,
                      .is_resumed = call.is_resumed};
        }
        thread.depth += 1 + (call.statement == no_statement ? 0 : function.statements[call.statement].depth);
    }
    return thread;
}

std::vector<Frame> Tracer::frames() const {
    std::vector<Frame> frames;
    for (std::size_t depth = calls_.size(); depth-- > 0;) {
        const CodeMap::Function& function = map_.function(calls_[depth].function);
        if (function.is_hidden) {
            continue;
        }
        std::uint32_t statement = calls_[depth].statement;
        frames.push_back(frame_at(depth, statement, std::nullopt));
        while (statement != no_statement && function.callers[statement] != no_statement) {
            statement = function.callers[statement];
            frames.push_back(frame_at(depth, statement, std::nullopt));
        }
    }
    return frames;
}

Frame Tracer::frame_for(std::string_view text) const {
    return frame_at(calls_.size() - 1, calls_.back().statement, text);
}

std::optional<std::pair<std::uint64_t, sim::SourceLine>> Tracer::goto_of(sim::ObjectId object) const {
    return calls_.empty() && goto_slot_ == object.slot ? std::optional(goto_) : std::nullopt;
}

Frame Tracer::frame_at(std::size_t depth, std::uint32_t statement, std::optional<std::string_view> text) const {
    const Running& call = calls_[depth];
    const sim::Function& code = game_->program.functions[call.function];
    Frame frame{.name = code.name,
                .place = {call.function, statement},
                .line = code.lines[call.instruction],
                .object = map_.function(call.function).is_for_handle ? sim::ObjectId::from_cell(call.registers[0])
                                                                     : id_of(*world_, call.slot)};
    if (statement != no_statement) {
        const MappedStatement& mapped = map_.at(frame.place);
        frame.name = mapped.function;
        frame.line = mapped.line;
        frame.column = mapped.column;
        for (const LocalPlace& local : mapped.locals) {
            const bool is_wanted = !text || text->find(local.variable.name) != std::string_view::npos;
            frame.locals.push_back(is_wanted ? read(depth, local) : std::vector<sim::Cell>());
        }
    }
    return frame;
}

std::vector<sim::Cell> Tracer::read(std::size_t depth, const LocalPlace& local) const {
    const Running& call = calls_[depth];
    sim::Reference start;
    switch (local.home) {
    case LocalPlace::Home::registers:
        start.offset = static_cast<std::uint32_t>(call.registers - work_->registers.data());
        break;
    case LocalPlace::Home::frame:
        start = {sim::Space::frame, static_cast<std::uint32_t>(depth)};
        break;
    case LocalPlace::Home::reference:
        start = sim::Reference::from_cell(call.registers[local.reference]);
        break;
    case LocalPlace::Home::object:
        start = {sim::Space::own};
        break;
    case LocalPlace::Home::constant:
        return local.cells;
    }
    // A `return` puts its result over the parameters, so a reference may lead nowhere by then.
    const std::span<const sim::Cell> space = cells_in_space(start, call.slot);
    const std::uint64_t first = std::uint64_t{start.offset} + local.offset;
    std::vector<sim::Cell> cells(local.variable.cells());
    if (first + cells.size() <= space.size()) {
        std::ranges::copy(space.subspan(static_cast<std::size_t>(first), cells.size()), cells.begin());
    }
    return cells;
}

std::span<const sim::Cell> Tracer::cells_in_space(sim::Reference reference, std::uint32_t slot) const {
    const std::uint32_t owner = reference.space == sim::Space::own ? slot : reference.owner;
    using Cells = std::span<const sim::Cell>;
    switch (reference.space) {
    case sim::Space::registers:
        return work_->registers;
    case sim::Space::frame:
        return owner < work_->frames.size() ? Cells(work_->frames[owner]) : Cells();
    case sim::Space::constants:
        return game_->program.constants;
    case sim::Space::world:
        return world_->world_cells;
    case sim::Space::own:
    case sim::Space::object:
        return owner < world_->objects.size() && world_->objects[owner].exists()
                   ? cells_of(*world_, *game_, world_->objects[owner])
                   : Cells();
    case sim::Space::player:
        return owner >= 1 && owner <= world_->players.size() ? cells_of_player(*world_, *game_, owner - 1) : Cells();
    case sim::Space::messages:
        return work_->long_messages;
    default:
        return {};
    }
}

} // namespace tactus::cli::dap
