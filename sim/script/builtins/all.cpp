#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

// A builtin's id is 100 times its group's place here, plus its own place in the group.
constexpr std::array<const BuiltinGroup*, 8> groups = {&number_builtins, &object_builtins,  &body_builtins,
                                                       &level_builtins,  &control_builtins, &show_builtins,
                                                       &query_builtins,  &save_builtins};

} // namespace

std::span<const BuiltinGroup> builtin_groups() {
    static const std::array<BuiltinGroup, groups.size()> copies = [] {
        std::array<BuiltinGroup, groups.size()> all;
        std::ranges::transform(groups, all.begin(), [](const BuiltinGroup* group) { return *group; });
        return all;
    }();
    return copies;
}

const Builtin* find_builtin(std::int64_t id) {
    if (id < 0 || id >= 100 * std::ssize(groups)) {
        return nullptr;
    }
    const auto number = static_cast<std::uint32_t>(id);
    const std::span<const Builtin> group = groups[number / 100]->builtins;
    return number % 100 < group.size() ? &group[number % 100] : nullptr;
}

} // namespace tactus::sim
