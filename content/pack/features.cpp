#include "content/pack/interface.h"
#include "content/pack/pack.h"
#include "content/text/diagnostics.h"
#include "sim/script/builtin.h"

#include <algorithm>
#include <set>

namespace tactus::content {
namespace {

/// A reader without it would let a game spawn past its cap.
constexpr const char* object_cap_feature = "max_objects";
/// A reader without these would play or show a map wrongly.
constexpr const char* map_grid_feature = "map_grids";
constexpr const char* turning_feature = "turned_objects";
constexpr const char* level_variable_feature = "level_variables";
/// A reader without it would call the pack damaged.
constexpr const char* composite_feature = "composite_values";
constexpr const char* generation_feature = "generated_levels";
constexpr const char* pause_feature = "pauses";

std::string rules_feature(std::uint32_t rules) {
    return "rules:" + std::to_string(rules);
}

std::string builtin_feature(const sim::Builtin& builtin) {
    return "builtin:" + std::string(builtin.name);
}

std::set<std::string> known_features() {
    std::set<std::string> known{object_cap_feature,     composite_feature,  map_grid_feature, turning_feature,
                                level_variable_feature, generation_feature, pause_feature,    screen_code_feature};
    for (std::uint32_t rules = 1; rules <= sim::current_rules; ++rules) {
        known.insert(rules_feature(rules));
    }
    for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
        for (const sim::Builtin& builtin : group.builtins) {
            known.insert(builtin_feature(builtin));
        }
    }
    return known;
}

} // namespace

std::vector<std::string> needed_features(const sim::Game& logic) {
    std::set<std::string> needed{rules_feature(logic.rules)};
    if (logic.max_objects != sim::limits::objects) {
        needed.insert(object_cap_feature);
    }
    if (!logic.composites.empty()) {
        needed.insert(composite_feature);
    }
    if (!logic.level_variables.empty()) {
        needed.insert(level_variable_feature);
    }
    if (logic.generates_levels) {
        needed.insert(generation_feature);
    }
    if (logic.can_pause) {
        needed.insert(pause_feature);
    }
    for (const sim::Level& level : logic.levels) {
        if (level.grid) {
            needed.insert(map_grid_feature);
        }
        if (std::ranges::any_of(level.placements, [](const sim::Placement& it) { return it.rotation.raw != 0; })) {
            needed.insert(turning_feature);
        }
    }
    for (const sim::Function& function : logic.program.functions) {
        for (const sim::Instruction& instruction : function.code) {
            const sim::Builtin* builtin =
                instruction.op == sim::Op::builtin ? sim::find_builtin(instruction.k) : nullptr;
            if (builtin != nullptr) {
                needed.insert(builtin_feature(*builtin));
            }
        }
    }
    return {needed.begin(), needed.end()};
}

Result<void> check_features(std::span<const std::string> features) {
    constexpr std::size_t max_listed_bytes = 200;
    const std::set<std::string> known = known_features();
    std::string missing;
    for (const std::string& feature : features) {
        if (!known.contains(feature) && missing.size() < max_listed_bytes) {
            missing += (missing.empty() ? "'" : ", '") + printable(feature.substr(0, max_listed_bytes)) + "'";
        }
    }
    if (!missing.empty()) {
        return Error{"the game needs " + missing + ", which this Tactus lacks; update Tactus"};
    }
    return {};
}

} // namespace tactus::content
