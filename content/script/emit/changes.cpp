#include "content/script/emit/changes.h"

#include <algorithm>

namespace tactus::content::script {
namespace {

bool erases_saved(const Value& value) {
    return value.kind == Value::Kind::builtin && value.builtin->name.starts_with("erase_");
}

} // namespace

Changes::Changes(const std::deque<Routine>& routines) : callers_(routines.size()) {
    for (std::uint32_t routine = 0; routine < routines.size(); ++routine) {
        for_each_step(routines[routine].body, [&](const Step& step) {
            if (step.kind == Step::Kind::assign) {
                direct_[root_of(step.values[0]).variable].push_back(routine);
            }
            for (const Value& value : step.values) {
                for_each_value(value, [&](const Value& part) { note(routine, part); });
            }
        });
    }
}

void Changes::note(std::uint32_t routine, const Value& value) {
    if (value.kind == Value::Kind::call) {
        callers_[value.id].push_back(routine);
    } else if (value.kind == Value::Kind::reference && value.is_writable) {
        direct_[root_of(value).variable].push_back(routine);
    } else if (erases_saved(value)) {
        erasers_.push_back(routine);
    }
}

bool Changes::by_routine(std::uint32_t routine, const Value& place) {
    if (place.variable == nullptr) {
        return false;
    }
    const auto [entry, is_new] = reached_.try_emplace(place.variable);
    if (is_new) {
        std::vector<std::uint32_t> pending = direct_[place.variable];
        if (place.variable->is_saved) {
            pending.insert(pending.end(), erasers_.begin(), erasers_.end());
        }
        while (!pending.empty()) {
            const std::uint32_t next = pending.back();
            pending.pop_back();
            if (entry->second.insert(next).second) {
                pending.insert(pending.end(), callers_[next].begin(), callers_[next].end());
            }
        }
    }
    return entry->second.contains(routine);
}

bool Changes::by_value(const Value& value, const Value& place) {
    if (value.kind == Value::Kind::reference && value.is_writable) {
        const Value& changed = root_of(value);
        if (changed.variable == place.variable && (place.variable != nullptr || changed.id == place.id)) {
            return true;
        }
    }
    return (value.kind == Value::Kind::call && by_routine(value.id, place)) ||
           std::ranges::any_of(value.operands, [&](const Value& operand) { return by_value(operand, place); });
}

} // namespace tactus::content::script
