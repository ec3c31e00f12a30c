#include "content/script/check/passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

// The machine runs one object at a time. So `other.f()` calls a copy of `f` that takes `other` as a first parameter,
// and reaches its variables, fields and builtins through that handle.

namespace tactus::content::script {
namespace {

using Kind = Value::Kind;

/// Whether a builtin does the same whichever object runs it. Random numbers come from the caller's stream.
bool is_impersonal(const Value& call, const sim::Game& game) {
    constexpr std::array<std::string_view, 9> names{"now",    "tick_rate",    "players",   "player_count", "destroy",
                                                    "let_go", "change_level", "save_game", "erase_save"};
    const sim::Builtin& builtin = *call.builtin;
    const ValueKind first = builtin.parameters[0].kind;
    const bool finds_match =
        builtin.name == "all" && call.type.detail != no_index && call.type.detail == game.match_type;
    return builtin.effect == sim::Effect::pure || builtin.effect == sim::Effect::draws_random ||
           first == ValueKind::player || first == ValueKind::tile || first == ValueKind::path || finds_match ||
           std::ranges::find(names, builtin.name) != names.end();
}

/// Something that only the running object can do.
struct Obstacle {
    std::string deed;
    Position at;
};

/// Looks through a routine, and all that it calls for the same object.
class ObstacleFinder {
public:
    explicit ObstacleFinder(const Symbols& symbols) : symbols_(symbols) {}

    std::optional<Obstacle> find(std::uint32_t routine) {
        for (reach(routine); !pending_.empty() && !found_; pending_.pop_front()) {
            for_each_step(symbols_.routines[pending_.front()].body, [&](const Step& step) { look_at(step); });
        }
        return found_;
    }

private:
    void reach(std::uint32_t routine) {
        if (seen_.insert(routine).second) {
            pending_.push_back(routine);
        }
    }

    void note(std::string deed, Position at) {
        if (!found_) {
            found_ = {std::move(deed), at};
        }
    }

    void look_at(const Step& step) {
        if (step.kind == Step::Kind::go_to) {
            note("uses 'goto'", step.at);
        }
        for (const Value& value : step.values) {
            const ValueKind kind = (value.kind == Kind::reference ? value.operands[0] : value).type.kind;
            if ((step.kind == Step::Kind::log || step.kind == Step::Kind::fail) &&
                (kind == ValueKind::state || kind == ValueKind::action)) {
                note("logs its state or action", step.at);
            }
            for_each_value(value, [&](const Value& part) { look_at(part); });
        }
    }

    void look_at(const Value& value) {
        if (value.kind == Kind::call && !value.has_subject) {
            reach(value.id);
        } else if (value.kind == Kind::builtin && !value.builtin->has_subject && !is_impersonal(value, symbols_.game)) {
            note(fmt::format("uses '{}'", value.builtin->name), value.at);
        }
    }

    const Symbols& symbols_;
    std::set<std::uint32_t> seen_;
    std::deque<std::uint32_t> pending_;
    std::optional<Obstacle> found_;
};

/// Makes what concerned the running object concern local 0, and moves the other locals up by one.
void point_at_handle(Value& value) {
    const bool is_local = value.kind == Kind::place && value.storage == Storage::local;
    const bool is_own =
        (value.kind == Kind::place && (value.storage == Storage::own || value.storage == Storage::field)) ||
        (value.kind == Kind::builtin && value.builtin->has_subject) || value.kind == Kind::call;
    if (value.is_self()) {
        value = make_local(0, value.type, value.at);
    } else if (is_local || value.kind == Kind::bind || value.kind == Kind::map) {
        ++value.id;
    } else if (is_own && !value.has_subject) {
        value.storage = value.storage == Storage::own ? Storage::object : value.storage;
        value.has_subject = true;
        value.operands.insert(value.operands.begin(), make_local(0, object_type, value.at));
    }
}

class Redirector {
public:
    explicit Redirector(Symbols& symbols) : symbols_(symbols) {}

    void run() {
        for_each_call([&](Value& call) { check(call); });
        // Copies are made of routines as they were checked, so no call is changed until all of them are made.
        for_each_call([&](Value& call) { copy(call.id); });
        for_each_call([&](Value& call) {
            call.id = copies_.at(call.id);
            call.has_subject = false;
        });
    }

private:
    /// Each call on another object, also in routines that are added meanwhile.
    template <typename Visit>
    void for_each_call(Visit visit) {
        for (std::size_t index = 0; index != symbols_.routines.size();) {
            for_each_step(symbols_.routines[index++].body, [&](Step& step) {
                for (Value& value : step.values) {
                    for_each_value(value, [&](Value& part) {
                        if (part.kind == Kind::call && part.has_subject) {
                            visit(part);
                        }
                    });
                }
            });
        }
    }

    void check(const Value& call) {
        const auto [entry, is_new] = obstacles_.try_emplace(call.id);
        if (is_new) {
            entry->second = ObstacleFinder(symbols_).find(call.id);
        }
        if (const std::optional<Obstacle>& obstacle = entry->second) {
            symbols_.reporter.error(
                call.at,
                fmt::format("'{}' {} (at {}), which an object can only do for itself; send the object a message",
                            symbols_.routines[call.id].name, obstacle->deed, symbols_.reporter.cite(obstacle->at)));
        }
    }

    void copy(std::uint32_t original) {
        if (!copies_.emplace(original, static_cast<std::uint32_t>(symbols_.routines.size())).second) {
            return;
        }
        Routine routine = symbols_.routines[original];
        routine.type = no_index;
        routine.parameters.insert(routine.parameters.begin(), object_type);
        ++routine.locals;
        for (LocalName& name : routine.names) {
            ++name.id;
        }
        for_each_step(routine.body, [](Step& step) {
            step.id += step.kind == Step::Kind::declare ? 1 : 0;
            for (Value& value : step.values) {
                for_each_value(value, point_at_handle);
            }
        });
        symbols_.routines.push_back(std::move(routine));
    }

    Symbols& symbols_;
    std::map<std::uint32_t, std::optional<Obstacle>> obstacles_;
    std::map<std::uint32_t, std::uint32_t> copies_;
};

} // namespace

void redirect_calls(Symbols& symbols) {
    Redirector(symbols).run();
}

} // namespace tactus::content::script
