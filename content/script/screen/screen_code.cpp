#include "content/script/screen/screen_code.h"

#include "content/script/check/code/statements.h"
#include "content/script/check/passes.h"
#include "content/script/emit/generate.h"
#include "content/script/index.h"
#include "sim/observer.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using sim::Op;

/// Whether it uses no temporary but its own, and so can be a routine.
bool stands_alone(const Value& value) {
    std::set<std::uint32_t> used;
    std::set<std::uint32_t> bound;
    for_each_value(value, [&](const Value& part) {
        if (part.kind == Value::Kind::bind || part.kind == Value::Kind::map) {
            bound.insert(part.id);
        } else if (part.kind == Value::Kind::place && part.storage == Storage::local) {
            used.insert(part.id);
        }
    });
    return std::ranges::includes(bound, used);
}

/// A screen shows 0 for kills per death with no deaths, where a script would fault.
void let_divisor_be_zero(Value& value, Routine& routine) {
    const bool divides = value.op == Op::divide || value.op == Op::divide_fixed || value.op == Op::remainder;
    if (value.kind != Value::Kind::operation || !divides || value.operands[1].is_constant()) {
        return;
    }
    Temporaries temporaries(routine);
    Value dividend = temporaries.hold(std::move(value.operands[0]));
    const Value divisor = temporaries.hold(std::move(value.operands[1]));
    const Value zero = make_default(value.type, value.at);
    value = temporaries.around(make_choice(make_operation(Op::equal, bool_type, divisor, zero), zero,
                                           make_operation(value.op, value.type, std::move(dividend), divisor)));
}

/// Whether it concerns the running object, which on a screen is the viewer's avatar.
bool is_about_self(const Value& value) {
    if (value.kind == Value::Kind::builtin) {
        const std::string_view name = value.builtin->name;
        return !value.has_subject && value.builtin->effect != sim::Effect::pure &&
               (value.builtin->has_subject || name == "overlapping" || name == "nearby");
    }
    return value.is_self() || (value.kind == Value::Kind::place && !value.has_subject &&
                               (value.storage == Storage::field || value.storage == Storage::own));
}

} // namespace

bool is_single(Type type) {
    return type.is(ValueKind::string) ||
           (type.length == 0 && type.shape == nullptr && (type.cells() == 1 || type == text_type));
}

ScreenCode::ScreenCode(Symbols& symbols, bool scripts_compiled, ui::Code& code, bool& is_personal)
    : symbols_(symbols), is_compiling_(scripts_compiled), code_(code), is_personal_(is_personal),
      logic_(symbols.game.program), composite_count_(symbols.game.composites.size()),
      name_count_(symbols.game.names.size()), text_count_(symbols.game.texts.size()),
      first_file_(static_cast<std::uint32_t>(symbols.reporter.files().size())) {
    reporter().take_errors(); // The scripts' own, which have been reported.
    std::vector<Slot> slots = symbols.world_variables;
    if (const std::uint16_t match = symbols.game.match_type; match != no_index) {
        slots.insert(slots.end(), symbols.objects[match].variables.begin(), symbols.objects[match].variables.end());
    }
    for (const Slot& slot : slots) {
        if (slot.variable->is_private) {
            secrets_.insert(slot.variable);
        }
    }
}

std::uint32_t ScreenCode::add_source(const TomlValue& value, std::string_view text) {
    sources_.push_back({value});
    const std::uint32_t file = reporter().add({value.name(), {"", std::string(text)}});
    if (Index* index = reporter().index) {
        index->in_screens[file] = value.where();
    }
    return file;
}

void ScreenCode::blame(std::uint32_t file, const std::string& message) {
    has_failed_ = true;
    if (Source& source = sources_[file - first_file_]; !std::exchange(source.is_blamed, true)) {
        source.value.error(message);
    }
}

bool ScreenCode::report_errors() {
    const std::map<Position, std::string> errors = reporter().take_errors();
    for (const auto& [at, message] : errors) {
        if (at.file >= first_file_) {
            blame(at.file, message);
        } else { // In a fn that no script calls, and so was not checked before.
            blame(static_cast<std::uint32_t>(reporter().files().size() - 1), reporter().cite(at) + ": " + message);
        }
    }
    return !errors.empty();
}

bool ScreenCode::settle(Position at) {
    check_routines(symbols_);
    const sim::Game& game = symbols_.game;
    if (std::exchange(text_count_, game.texts.size()) != game.texts.size()) {
        reporter().error(at, "a screen cannot make a Text that no script makes; write \"@key\" in its words");
    }
    if (std::exchange(name_count_, game.names.size()) != game.names.size()) {
        reporter().error(at, fmt::format("no script uses the name \"{}\", so nothing can have it", game.names.back()));
    }
    return !report_errors();
}

Value ScreenCode::ask(ui::Question question, Type type, std::vector<Value> operands) {
    is_personal_ = is_personal_ || question == ui::Question::viewer || question == ui::Question::subject;
    return {.kind = Value::Kind::operation,
            .type = type,
            .at = {static_cast<std::uint32_t>(reporter().files().size() - 1), 0},
            .operands = std::move(operands),
            .id = static_cast<std::uint32_t>(question),
            .op = Op::ask};
}

std::uint32_t ScreenCode::intern(const std::string& text) {
    const auto [entry, is_new] = strings_.emplace(text, static_cast<std::uint32_t>(code_.strings.size()));
    if (is_new) {
        code_.strings.push_back(text);
    }
    return entry->second;
}

Value ScreenCode::ask_for_client_value(const std::string& name, Type type, std::vector<Value> rows) {
    rows.resize(ui::ClientRows().size(), make_default(int_type, {}));
    Value value = ask(ui::Question::quotation, type, std::move(rows));
    value.id = std::uint32_t{ui::first_client_question} + intern(name);
    return value;
}

Value ScreenCode::quotation(const std::string& text) {
    return ask(ui::Question::quotation, client_string_type, list_of(make_constant(int_type, intern(text), {})));
}

Value ScreenCode::to_client_string(Value string) {
    const Value cells = make_constant(int_type, string.type.cells(), string.at);
    return make_intrinsic(Op::ask, client_string_type, static_cast<std::uint32_t>(ui::Question::string_at),
                          list_of(make_reference(std::move(string)), cells), cells.at);
}

Value ScreenCode::from_client_string(Value string, Type type) {
    const Position at = string.at;
    Temporaries temporaries(scratch_);
    const Value held = temporaries.hold(std::move(string));
    std::vector<Value> cells;
    cells.reserve(type.cells());
    for (std::uint32_t cell = 0; cell < type.cells(); ++cell) {
        const Cell which = ui::string_cell_unit * type.shape->capacity + cell;
        cells.push_back(ask(ui::Question::string_cell, int_type, list_of(held, make_constant(int_type, which, at))));
    }
    return temporaries.around(make_composite(type, std::move(cells), at));
}

Value ScreenCode::attempt(std::uint32_t routine) {
    attempted_.insert(routine);
    return {.kind = Value::Kind::call, .type = bool_type, .at = symbols_.routines[routine].at, .id = routine};
}

Value ScreenCode::guarded(Value condition) {
    const bool is_logical = condition.kind == Value::Kind::all || condition.kind == Value::Kind::any;
    const bool cannot_fault = is_logical && std::ranges::all_of(condition.operands, [&](const Value& operand) {
                                  return operand.kind == Value::Kind::all || operand.kind == Value::Kind::any ||
                                         (operand.kind == Value::Kind::call && attempted_.contains(operand.id));
                              });
    if (condition.type.is_error() || condition.is_constant() || cannot_fault || !stands_alone(condition)) {
        return condition;
    }
    return attempt(add_routine(std::move(condition)));
}

void ScreenCode::note(const Value& value, Reach& reach) const {
    reach.secret = secrets_.contains(value.variable) ? value.variable : reach.secret;
    reach.is_personal = reach.is_personal || is_about_self(value);
}

ScreenCode::Reach ScreenCode::reach_of(std::uint32_t routine) {
    const auto [entry, is_new] = reaches_.try_emplace(routine);
    Reach& reach = entry->second;
    std::set<std::uint32_t> seen{routine};
    std::vector<std::uint32_t> pending(is_new ? 1 : 0, routine);
    const auto visit = [&](const Value& part) {
        note(part, reach);
        if (part.kind == Value::Kind::call && seen.insert(part.id).second) {
            pending.push_back(part.id);
        }
    };
    while (!pending.empty()) {
        const Routine& next = symbols_.routines[pending.back()];
        pending.pop_back();
        for_each_step(next.body, [&](const Step& step) {
            for (const Value& value : step.values) {
                for_each_value(value, visit);
            }
        });
    }
    return reach;
}

void ScreenCode::check_reach(const Value& value) {
    const bool is_call = value.kind == Value::Kind::call && symbols_.routines[value.id].purpose != Purpose::screen;
    Reach reach = is_call ? reach_of(value.id) : Reach{};
    note(value, reach);
    is_personal_ = is_personal_ || (reach.is_personal && !value.has_subject);
    if (reach.secret != nullptr) {
        const std::string name = (reach.secret->storage == Storage::world ? "world." : "match.") + reach.secret->name;
        reporter().error(value.at, is_call
                                       ? fmt::format("'{}' reads '{}', which is private, so no player's screen has it",
                                                     symbols_.routines[value.id].name, name)
                                       : fmt::format("'{}' is private, so no player's screen has it", name));
    }
}

std::uint32_t ScreenCode::add_routine(Value value) {
    check_routines(symbols_);
    const Position at = value.at;
    Routine routine{.at = at, .purpose = Purpose::screen, .result = value.type, .locals = scratch_.locals};
    for_each_value(value, [&](Value& part) {
        check_reach(part);
        let_divisor_be_zero(part, routine);
    });
    routine.body = list_of(Step{Step::Kind::finish, at, list_of(std::move(value))});
    symbols_.routines.push_back(std::move(routine));
    return static_cast<std::uint32_t>(symbols_.routines.size() - 1);
}

ui::Term ScreenCode::term_of(Value value) {
    if (value.type.is(ValueKind::string)) {
        value = to_client_string(std::move(value));
    }
    const Type type = value.type;
    const bool is_owned = type.kind == ValueKind::state || type.kind == ValueKind::action;
    ui::Term term{.type = type == client_string_type ? ui::client_string : type.stored(),
                  .owner = is_owned && type.detail < Type::special ? type.detail : no_index};
    if (value.is_constant() && type.cells() == 1) {
        term.value = value.cells[0];
    } else if (is_compiling_) {
        term.function = add_routine(std::move(value));
    }
    return term;
}

ui::Term ScreenCode::both(const ui::Term& first, const ui::Term& second) {
    const auto condition = [&](const ui::Term& term) {
        return term.is_constant() ? make_constant(bool_type, term.value != 0 ? 1 : 0, {}) : attempt(term.function);
    };
    return term_of(make_logical(Value::Kind::all, list_of(condition(first), condition(second)), {}));
}

void ScreenCode::finish() {
    sim::Program& program = symbols_.game.program;
    if (std::exchange(is_compiling_, false) && symbols_.routines.size() > logic_.functions.size()) {
        redirect_calls(symbols_);
        check_effects(symbols_);
        if (!report_errors() && !has_failed_) {
            generate(symbols_.routines, program, reporter());
            report_errors();
        }
    }
    code_.program = sim::rest_of_program(program, logic_);
    program = std::move(logic_);
    std::vector<sim::Composite>& composites = symbols_.game.composites;
    code_.composites.assign(composites.begin() + static_cast<std::ptrdiff_t>(composite_count_), composites.end());
    composites.resize(composite_count_);
    for (sim::Function& function : code_.program.functions) {
        function.lines.assign(function.lines.size(), {}); // A screen's faults are not reported.
        for (sim::Instruction& instruction : function.code) {
            if (instruction.op == Op::call && attempted_.contains(static_cast<std::uint32_t>(instruction.k))) {
                instruction.op = Op::attempt;
            }
        }
    }
}

} // namespace tactus::content::script
