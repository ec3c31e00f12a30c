#include "content/script/emit/generate.h"

#include "content/script/emit/values.h"

#include <fmt/format.h>

namespace tactus::content::script {
namespace {

using sim::Op;
class RoutineEmitter {
public:
    RoutineEmitter(const Routine& routine, Assembler& out)
        : routine_(routine), out_(out), values_(out, routine.locals) {}

    bool emit() {
        out_.locate(routine_.at);
        for (std::uint32_t i = 0; i < routine_.parameters.size(); ++i) {
            values_.name_local(i, out_.top());
            out_.set_top(out_.top() + routine_.parameters[i].cells());
        }
        const std::uint32_t parameters = out_.top();
        out_.reserve(routine_.result.cells());
        for (std::uint32_t i = 0; i < routine_.resume_points; ++i) {
            resume_points_.push_back(out_.label());
        }
        block(routine_.body);
        return out_.finish(routine_.name, routine_.type, parameters);
    }

private:
    struct Loop {
        Label next;
        Label end;
    };

    void block(const Steps& steps) {
        const Register outer = out_.top();
        for (const Step& each : steps) {
            const Register mark = out_.top();
            out_.locate(each.at);
            step(each);
            if (each.kind != Step::Kind::declare) {
                out_.set_top(mark);
            }
        }
        out_.set_top(outer);
    }

    void step(const Step& step) {
        switch (step.kind) {
        case Step::Kind::declare:
            values_.name_local(step.id, values_.push(step.values[0]));
            break;
        case Step::Kind::assign:
            values_.assign(step.values[0], step.values[1]);
            break;
        case Step::Kind::evaluate:
            values_.push(step.values[0]);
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
            inlined_ends_.push_back(out_.label());
            block(step.blocks[0]);
            out_.place(inlined_ends_.back());
            inlined_ends_.pop_back();
            break;
        case Step::Kind::leave:
            out_.jump(inlined_ends_.back());
            break;
        case Step::Kind::finish:
            if (!step.values.empty()) {
                values_.replace(0, step.values[0]);
            }
            out_.emit(Op::finish);
            break;
        case Step::Kind::go_to:
            out_.emit(Op::go_to, 0, 0, 0, step.id);
            break;
        case Step::Kind::send:
        case Step::Kind::command: {
            const Register first = push_all(step);
            out_.emit(Op::send, first, 0, out_.top() - first - 1, step.id);
            break;
        }
        case Step::Kind::log:
        case Step::Kind::fail:
            out_.emit(step.kind == Step::Kind::log ? Op::log : Op::fail, push_all(step), 0, 0, step.id);
            break;
        case Step::Kind::resume:
            resume(values_.read(step.values[0]));
            break;
        case Step::Kind::resume_point:
            out_.place(resume_points_[step.id - 1]);
            break;
        }
    }

    Register push_all(const Step& step) {
        const Register first = out_.top();
        out_.reserve(first + 1);
        for (const Value& value : step.values) {
            values_.push(value);
        }
        out_.locate(step.at);
        return first;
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

    const Routine& routine_;
    Assembler& out_;
    ValueEmitter values_;
    std::vector<Loop> loops_;
    std::vector<Label> inlined_ends_;
    std::vector<Label> resume_points_;
};

} // namespace

void generate(const std::deque<Routine>& routines, sim::Program& program, Reporter& reporter) {
    Assembler out(program, reporter);
    while (program.functions.size() < routines.size()) {
        const Routine& routine = routines[program.functions.size()];
        if (!RoutineEmitter(routine, out).emit()) {
            reporter.error(routine.at, fmt::format("this holds more than {} values at once; split it up, and keep long "
                                                   "arrays in variables of an object or the world",
                                                   sim::no_register));
        }
    }
}

} // namespace tactus::content::script
