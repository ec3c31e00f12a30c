#include "content/pack/private_values.h"

#include "sim/game/value_place.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace tactus::content {
namespace {

bool holds_path(const sim::Game& logic, const sim::Variable& variable, std::uint32_t cell) {
    return sim::ValuePlace(logic, variable).leaf_at(cell).kind() == sim::ValueKind::path;
}

const sim::Variable& variable_set_by(const sim::Game& logic, const sim::Placement& placement,
                                     const sim::Placement::Setting& setting) {
    return sim::variable_at(logic.types[placement.type].variables, setting.cell);
}

} // namespace

bool has_private_values(const sim::Game& logic) {
    for (const sim::Level& level : logic.levels) {
        for (const sim::Placement& placement : level.placements) {
            for (const sim::Placement::Setting& setting : placement.settings) {
                if (variable_set_by(logic, placement, setting).is_private) {
                    return true;
                }
            }
        }
    }
    return false;
}

sim::Game without_private_values(sim::Game logic) {
    std::set<sim::Cell> private_paths;
    std::set<sim::Cell> public_paths;
    for (sim::Level& level : logic.levels) {
        for (const sim::Placement::Setting& setting : level.settings) {
            if (holds_path(logic, sim::variable_at(logic.level_variables, setting.cell), setting.cell)) {
                public_paths.insert(setting.value);
            }
        }
        for (sim::Placement& placement : level.placements) {
            for (const sim::Placement::Setting& setting : placement.settings) {
                const sim::Variable& variable = variable_set_by(logic, placement, setting);
                if (holds_path(logic, variable, setting.cell)) {
                    (variable.is_private ? private_paths : public_paths).insert(setting.value);
                }
            }
            std::erase_if(placement.settings, [&](const sim::Placement::Setting& setting) {
                return variable_set_by(logic, placement, setting).is_private;
            });
        }
    }
    for (const sim::Cell path : private_paths) {
        if (path >= 1 && path <= std::ssize(logic.paths) && !public_paths.contains(path)) {
            logic.paths[static_cast<std::size_t>(path - 1)] = {};
        }
    }
    return logic;
}

} // namespace tactus::content
