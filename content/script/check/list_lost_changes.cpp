#include "content/script/check/passes.h"

#include <algorithm>
#include <ranges>

namespace tactus::content::script {
namespace {

/// Goes backwards through a routine, knowing whether anything later may read one of its locals.
class LostChangeFinder {
public:
    LostChangeFinder(const LocalName& local, std::vector<syntax::Word>& found) : local_(local), found_(found) {}

    /// Whether the local may be read from the start of `steps` on. `is_read` says so of their end, and
    /// `is_read_after_jump` of wherever a `break`, a `continue` or an inlined `return` leads.
    bool walk(const Steps& steps, bool is_read, bool is_read_after_jump) {
        for (const Step& step : std::views::reverse(steps)) {
            if (!only_changes(step)) {
                is_read = walk_inside(step, is_read, is_read_after_jump) || any_reads(step.values);
            } else if (!is_read) {
                found_.push_back({local_.name, root_of(*changed_by(step)).at});
            }
        }
        return is_read;
    }

private:
    bool walk_inside(const Step& step, bool is_read, bool is_read_after_jump) {
        switch (step.kind) {
        case Step::Kind::finish:
            return false;
        case Step::Kind::break_loop:
        case Step::Kind::continue_loop:
        case Step::Kind::leave:
            return is_read_after_jump;
        case Step::Kind::loop:
            is_read = is_read || reads_anywhere(step);
            [[fallthrough]];
        case Step::Kind::inlined:
            is_read_after_jump = is_read_after_jump || is_read;
            break;
        default:
            break;
        }
        bool is_read_inside = false;
        for (const Steps& block : step.blocks) {
            is_read_inside = walk(block, is_read, is_read_after_jump) || is_read_inside;
        }
        return is_read || is_read_inside;
    }

    bool is_local(const Value& value) const {
        return value.kind == Value::Kind::place && value.storage == Storage::local && value.id == local_.id;
    }

    /// The bound of an index is no use of the list.
    bool reads(const Value& value) const {
        return is_local(value) ||
               (value.kind == Value::Kind::checked_index ? reads(value.operands[0]) : any_reads(value.operands));
    }

    bool any_reads(std::span<const Value> values) const {
        return std::ranges::any_of(values, [this](const Value& value) { return reads(value); });
    }

    bool reads_anywhere(const Step& outer) const {
        bool is_read = any_reads(outer.values);
        for (const Steps& block : outer.blocks) {
            for_each_step(
                block, [&](const Step& step) { is_read = is_read || (!only_changes(step) && any_reads(step.values)); });
        }
        return is_read;
    }

    /// The target of an assignment, or the list of a method whose result is dropped. Null for any other step.
    static const Value* changed_by(const Step& step) {
        if (step.kind != Step::Kind::assign && step.kind != Step::Kind::evaluate) {
            return nullptr;
        }
        const Value* value = step.values.data();
        if (step.kind == Step::Kind::assign) {
            return value;
        }
        while (value->kind == Value::Kind::bind) {
            value = &value->operands[1];
        }
        const auto changes = [](const Value& part) { return part.kind == Value::Kind::reference && part.is_writable; };
        const bool changes_one =
            value->kind == Value::Kind::intrinsic && std::ranges::count_if(value->operands, changes) == 1;
        return changes_one ? &*std::ranges::find_if(value->operands, changes) : nullptr;
    }

    /// Whether the step changes the local, and passes it to nothing that could act on it.
    bool only_changes(const Step& step) const {
        const Value* const changed = changed_by(step);
        if (changed == nullptr || !is_local(root_of(*changed))) {
            return false;
        }
        bool is_passed_on = false;
        for (const Value& value : step.values) {
            for_each_value(value, [&](const Value& part) {
                const bool calls = part.kind == Value::Kind::call || part.kind == Value::Kind::builtin;
                is_passed_on = is_passed_on || (calls && reads(part));
            });
        }
        return !is_passed_on;
    }

    const LocalName& local_;
    std::vector<syntax::Word>& found_;
};

} // namespace

std::vector<syntax::Word> list_lost_changes(const Symbols& symbols) {
    std::vector<syntax::Word> found;
    for (const Routine& routine : symbols.routines) {
        for (const LocalName& local : routine.names) {
            if (local.variable == nullptr && (local.type.shape != nullptr || local.type.length != 0)) {
                LostChangeFinder(local, found).walk(routine.body, false, false);
            }
        }
    }
    return found;
}

} // namespace tactus::content::script
