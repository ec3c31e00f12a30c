#include "client/input/rebinding.h"

#include "content/game/art.h"
#include "sim/script/builtin.h"

#include <algorithm>
#include <set>

namespace tactus::client {
namespace {

std::set<std::string_view> builtins_called(const sim::Game& game) {
    std::set<std::string_view> names;
    for (const sim::Function& function : game.program.functions) {
        for (const sim::Instruction& instruction : function.code) {
            if (const sim::Builtin* builtin =
                    instruction.op == sim::Op::builtin ? sim::find_builtin(instruction.k) : nullptr) {
                names.insert(builtin->name);
            }
        }
    }
    return names;
}

std::vector<std::string>& inputs_on(content::InputBinding& binding, Device device) {
    return device == Device::keyboard ? binding.keys : binding.pad;
}

} // namespace

std::vector<std::size_t> used_controls(const content::LoadedGame& game, Device device) {
    const std::set<std::string_view> called = builtins_called(game.logic);
    const bool reads_both_axes = called.contains("stick") || called.contains("motion");
    // Where the mouse aims, so does the looking stick.
    const bool aims = device == Device::pad && game.art && game.art->presentation.aims_with_mouse;
    std::vector<std::size_t> controls;
    const auto add = [&](bool is_used, std::size_t first, std::size_t count) {
        for (std::size_t control = first; is_used && control < first + count; ++control) {
            controls.push_back(control);
        }
    };
    add(reads_both_axes || called.contains("axis_x"), 0, 2);
    add(reads_both_axes || called.contains("axis_y"), 2, 2);
    add(true, first_button, game.logic.buttons.size());
    add(aims || called.contains("look"), 4, 4);
    return controls;
}

std::vector<std::string> inputs_of(const Rebindings& changes, const content::LoadedGame& game, PlayerControl control,
                                   Device device) {
    Scheme scheme = scheme_for(game, changes, control.player);
    return inputs_on(scheme[control.control], device);
}

void rebind(Rebindings& changes, const content::LoadedGame& game, PlayerControl control, Device device,
            std::vector<std::string> inputs) {
    content::InputBinding binding = scheme_for(game, changes, control.player)[control.control];
    inputs_on(binding, device) = std::move(inputs);
    changes[{game.logic.name, control.player, control_names(game.logic)[control.control]}] = std::move(binding);
}

std::vector<PlayerControl> other_uses(const Rebindings& changes, const content::LoadedGame& game, std::size_t players,
                                      PlayerControl control, Device device, const std::string& input) {
    std::vector<PlayerControl> uses;
    for (std::size_t player = 0; player < players; ++player) {
        Scheme scheme = scheme_for(game, changes, player);
        for (std::size_t other = 0; other < scheme.size(); ++other) {
            if (PlayerControl{player, other} != control && (player == control.player || device == Device::keyboard) &&
                std::ranges::count(inputs_on(scheme[other], device), input) > 0) {
                uses.push_back({player, other});
            }
        }
    }
    return uses;
}

void reset_bindings(Rebindings& changes, const sim::Game& game, std::size_t player) {
    std::erase_if(changes,
                  [&](const auto& entry) { return entry.first.game == game.name && entry.first.player == player; });
}

} // namespace tactus::client
