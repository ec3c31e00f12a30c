#include "content/script/emit/generate.h"

#include "content/script/emit/values.h"

#include <fmt/format.h>

namespace tactus::content::script {
namespace {

using sim::Op;
class RoutineEmitter {
public:
    RoutineEmitter(const std::deque<Routine>& routines, Changes& changes, const Routine& routine, Assembler& out)
        : routines_(routines), routine_(routine), out_(out), values_(out, routines, changes, routine) {}

    bool emit() {
        out_.locate(routine_.at);
        const std::uint32_t parameters = values_.take_parameters();
        for (std::uint32_t i = 0; i < routine_.resume_points; ++i) {
            resume_points_.push_back(out_.label());
        }
        block(routine_.body);
        return out_.finish(routine_.name, routine_.type, parameters);
    }

    /// After emit(), which made `function`.
    FunctionMap take_map(const sim::Function& function) {
        const std::uint32_t shift = function.code.front().op == Op::reserve ? 1 : 0; // The assembler put it first.
        std::erase_if(map_.statements, [](const MappedStatement& each) { return each.first == each.end; });
        for (MappedStatement& each : map_.statements) {
            each.first += shift;
            each.end += shift;
        }
        return std::move(map_);
    }

private:
    struct Loop {
        Label next;
        Label end;
    };

    void block(const Steps& steps) {
        const Register outer = out_.top();
        const std::uint32_t outer_frame = out_.frame_top();
        std::optional<std::size_t> open; // In the map's statements.
        for (const Step& each : steps) {
            open = each.kind == Step::Kind::statement ? std::optional(map_.statements.size()) : open;
            const Register mark = out_.top();
            const std::uint32_t frame_mark = out_.frame_top();
            out_.locate(each.at);
            step(each);
            if (each.kind != Step::Kind::declare) {
                out_.set_top(mark);
                out_.set_frame_top(frame_mark);
            }
            if (open) {
                map_.statements[*open].end = out_.size();
            }
        }
        out_.set_top(outer);
        out_.set_frame_top(outer_frame);
    }

    void step(const Step& step) {
        switch (step.kind) {
        case Step::Kind::declare:
            values_.declare(step.id, step.values[0]);
            break;
        case Step::Kind::assign:
            values_.assign(step.values[0], step.values[1]);
            break;
        case Step::Kind::evaluate:
            values_.discard(step.values[0]);
            break;
        case Step::Kind::block:
            block(step.blocks[0]);
            break;
        case Step::Kind::branch:
            branch(step);
            break;
        case Step::Kind::loop:
            loop(step);
            break;
        case Step::Kind::break_loop:
            out_.jump(loops_.back().end);
            break;
        case Step::Kind::continue_loop:
            out_.jump(loops_.back().next);
            break;
        case Step::Kind::inlined:
            inlined(step);
            break;
        case Step::Kind::leave:
            out_.jump(inlined_ends_.back());
            break;
        case Step::Kind::finish:
            if (!step.values.empty()) {
                values_.give_result(step.values[0]);
            }
            out_.emit(Op::finish);
            break;
        case Step::Kind::go_to:
            out_.emit(Op::go_to, 0, 0, 0, step.id);
            break;
        case Step::Kind::send:
        case Step::Kind::command:
            send(step);
            break;
        case Step::Kind::log:
        case Step::Kind::fail:
            out_.emit(step.kind == Step::Kind::log ? Op::log : Op::fail, push_all(step), 0, 0, step.id);
            break;
        case Step::Kind::resume:
            map_.wait_cell = step.values[0].variable->cell;
            resume(values_.read(step.values[0]));
            break;
        case Step::Kind::resume_point:
            out_.place(resume_points_[step.id - 1]);
            break;
        case Step::Kind::statement:
            note_statement(step.id);
            break;
        }
    }

    void note_statement(std::uint32_t index) {
        const StatementScope& scope = routine_.scopes[index];
        map_.is_for_handle = routine_.parameters.size() != scope.parameters;
        MappedStatement statement{
            .first = out_.size(), .depth = static_cast<std::uint32_t>(inlined_ends_.size()), .scope = index};
        for (const auto& [name, value] : scope.locals) {
            if (value.kind != Value::Kind::place) {
                statement.locals.push_back({.home = LocalPlace::Home::constant, .cells = value.cells});
            } else if (value.variable != nullptr) {
                statement.locals.push_back({.home = LocalPlace::Home::object, .offset = value.variable->cell});
            } else {
                statement.locals.push_back(values_.place_of(value.id + (map_.is_for_handle ? 1 : 0)));
            }
        }
        map_.statements.push_back(std::move(statement));
    }

    Register push_all(const Step& step) {
        const Register first = values_.push_row(step.values);
        out_.locate(step.at);
        return first;
    }

    void send(const Step& step) {
        const std::span<const Value> arguments = std::span(step.values).subspan(1);
        std::uint32_t cells = 0;
        for (const Value& argument : arguments) {
            cells += argument.type.cells();
        }
        if (cells <= sim::limits::message_cells) {
            out_.emit(Op::send, push_all(step), 0, cells, step.id);
            return;
        }
        const Register first = values_.push(step.values[0]);
        values_.push_block(arguments);
        out_.reserve(first + 3);
        out_.constant(first + 2, cells);
        out_.locate(step.at);
        out_.emit(Op::send_long, first, 0, 0, step.id);
    }

    void inlined(const Step& step) {
        const std::uint32_t first = out_.size();
        inlined_ends_.push_back(out_.label());
        block(step.blocks[0]);
        out_.place(inlined_ends_.back());
        inlined_ends_.pop_back();
        if (step.id != 0) {
            out_.note_inlined(routines_[step.id - 1].name, first, step.at);
        }
    }

    void branch(const Step& step) {
        const Label end = out_.label();
        bool is_end_used = false;
        for (std::size_t i = 0; i < step.values.size(); ++i) {
            const Label otherwise = out_.label();
            values_.branch(step.values[i], false, otherwise);
            block(step.blocks[i]);
            if (i + 1 < step.blocks.size() && out_.is_reachable()) {
                out_.jump(end);
                is_end_used = true;
            }
            out_.place(otherwise);
        }
        if (step.blocks.size() > step.values.size()) {
            block(step.blocks.back());
        }
        if (is_end_used) {
            out_.place(end);
        }
    }

    /// The test comes last, so that each turn takes exactly one jump backward, which is what budgets count.
    void loop(const Step& step) {
        const Label body = out_.label();
        const Label test = out_.label();
        const Loop labels{out_.label(), out_.label()};
        out_.jump(test);
        out_.place(body);
        loops_.push_back(labels);
        block(step.blocks[1]);
        loops_.pop_back();
        out_.place(labels.next);
        block(step.blocks[2]);
        out_.place(test);
        block(step.blocks[0]);
        out_.locate(step.at);
        values_.branch(step.values[0], true, body);
        out_.place(labels.end);
    }

    void resume(Register position) {
        const Register number = out_.top();
        out_.reserve(number + 1);
        for (std::size_t i = 0; i < resume_points_.size(); ++i) {
            out_.constant(number, static_cast<Cell>(i + 1));
            out_.jump(resume_points_[i], Op::jump_if_equal, position, number);
        }
    }

    const std::deque<Routine>& routines_;
    const Routine& routine_;
    Assembler& out_;
    ValueEmitter values_;
    std::vector<Loop> loops_;
    std::vector<Label> inlined_ends_;
    std::vector<Label> resume_points_;
    FunctionMap map_;
};

} // namespace

void generate(const std::deque<Routine>& routines, sim::Program& program, Reporter& reporter, SourceMap* map) {
    Assembler out(program, reporter);
    Changes changes(routines);
    while (program.functions.size() < routines.size()) {
        const Routine& routine = routines[program.functions.size()];
        RoutineEmitter emitter(routines, changes, routine, out);
        if (!emitter.emit()) {
            reporter.error(routine.at,
                           fmt::format("this holds too much at once: locals hold up to {} values, and the small "
                                       "arguments of a call or a 'log' about 100; split it up",
                                       sim::limits::frame_cells));
        }
        if (map != nullptr) {
            map->functions.push_back(emitter.take_map(program.functions.back()));
        }
    }
}

} // namespace tactus::content::script
