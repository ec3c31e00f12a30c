#include "sim/phases/inputs.h"

#include "sim/canonical/pages.h"
#include "sim/edit.h"
#include "sim/life/lifecycle.h"
#include "sim/life/memory.h"
#include "sim/phases/settle.h"
#include "sim/save.h"
#include "sim/tick/controls.h"

namespace tactus::sim {
namespace {

using Kind = Input::Kind;

auto first_variable(const Tick& tick, std::size_t seat) {
    return tick.world.player_cells.begin() + static_cast<std::ptrdiff_t>(seat * tick.game.player_cells.size());
}

void seat_player(const Tick& tick, Machine& machine, std::size_t seat, const Player& player) {
    tick.world.players[seat] = player;
    tick.world.players[seat].level = tick.world.home;
    std::ranges::copy(tick.game.player_cells, first_variable(tick, seat));
    recall_player(tick, seat);
    tell_match(tick, machine, Event::join, static_cast<Cell>(seat) + 1);
}

void clear_seat(const Tick& tick, std::size_t seat) {
    tick.world.players[seat] = {};
    std::fill_n(first_variable(tick, seat), tick.game.player_cells.size(), 0);
}

void remove_player(const Tick& tick, std::uint16_t seat) {
    State& world = tick.world;
    if (find(world, world.players[seat].avatar) != nullptr) {
        destroy_object(tick, world.players[seat].avatar.slot);
    }
    for (Object& object : world.objects) {
        object.player = object.player == seat + 1 ? std::uint16_t{0} : object.player;
    }
    remember_player(tick, seat);
    clear_seat(tick, seat);
}

void obey_command(const Tick& tick, Machine& machine, const Input& input) {
    if (!accepts_command(tick.game, input.value, input.cells)) {
        return;
    }
    const ObjectId avatar = tick.world.players[input.player].avatar;
    Pending message = {avatar.slot,
                       Event::message,
                       tick.game.commands[static_cast<std::size_t>(input.value)].message,
                       {input.player + 1}};
    if (input.cells.size() < limits::message_cells) {
        std::ranges::copy(input.cells, message.arguments.begin() + 1);
    } else {
        std::array<Cell, 1 + Command::max_cells> arguments = {input.player + 1};
        std::ranges::copy(input.cells, arguments.begin() + 1);
        const std::optional<Cell> kept = machine.keep_arguments(std::span(arguments).first(1 + input.cells.size()));
        if (!kept) {
            return;
        }
        message.arguments[0] = *kept;
    }
    const Object* object = find(tick.world, avatar);
    if (object == nullptr || !is_active(*object) || machine.handler_for(message) == no_function) {
        if (!has_match(tick)) {
            return;
        }
        message.slot = 0;
    }
    machine.raise(message);
    settle(tick, machine);
}

void set_option(const Tick& tick, const Input& input) {
    if (input.value < tick.game.options.size() && input.cells.size() == 1) {
        const Option& option = tick.game.options[static_cast<std::size_t>(input.value)];
        if (accepts(tick.game, option.value, input.cells[0])) {
            forget_page_hashes(tick.world, option.cell);
            tick.world.world_cells[option.cell] = input.cells[0];
        }
    }
}

void apply_edit(const Tick& tick, const Edit& edit) {
    State& world = tick.world;
    if (edit.target == Edit::Target::world) {
        forget_page_hashes(world, edit.cell);
        world.world_cells[edit.cell] = edit.value;
    } else if (edit.target == Edit::Target::player) {
        const auto seat = static_cast<std::size_t>(edit.owner);
        if (edit.owner < world.players.size() && world.players[seat].is_present) {
            first_variable(tick, seat)[static_cast<std::ptrdiff_t>(edit.cell)] = edit.value;
        }
    } else if (const auto object = std::ranges::find_if(world.objects,
                                                        [&](const Object& each) {
                                                            return each.exists() && each.key == edit.owner &&
                                                                   each.type == edit.type;
                                                        });
               object != world.objects.end()) {
        if (edit.target == Edit::Target::object) {
            world.cells[object->cells + edit.cell] = edit.value;
        } else if (!object->is_passive) {
            write_field(tick, static_cast<std::uint32_t>(object - world.objects.begin()), static_cast<Field>(edit.cell),
                        edit.value);
        }
    }
}

/// Begins again with the same options. Whoever is here joins again, holding what they held.
void restart(const Tick& tick, Machine& machine, std::vector<SavedCell> save) {
    State& world = tick.world;
    if (world.is_partial) {
        return;
    }
    sweep_up(tick, machine);
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (world.objects[slot].exists()) {
            vacate(world, tick.game, slot);
        }
    }
    tick.work.forget_objects();
    std::vector<Player> players = world.players;
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
        clear_seat(tick, seat);
    }
    std::vector<Cell> cells = tick.game.world_cells;
    for (const Option& option : tick.game.options) {
        cells[option.cell] = world.world_cells[option.cell];
    }
    world.world_cells = std::move(cells);
    world.page_hashes.clear();
    take_in_save(tick, std::move(save));
    tick.work.phase = Phase::levels;
    start_match(tick, machine);
    tick.work.phase = Phase::inputs;
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
        if (players[seat].is_present) {
            players[seat].avatar = {};
            seat_player(tick, machine, seat, players[seat]);
        }
    }
}

/// Applies the options and the save that a match opens with, and returns the inputs that follow them.
std::span<const Input> set_up(const Tick& tick, Machine& machine, std::span<const Input> inputs) {
    std::vector<SavedCell> save;
    bool restarts = false;
    std::size_t count = 0;
    for (; count < inputs.size() && inputs[count].can_open_match(); ++count) {
        const Input& input = inputs[count];
        if (input.kind == Kind::option) {
            set_option(tick, input);
        } else if (input.kind == Kind::load) {
            save = cells_to_load(input);
        } else {
            forget_leavers(tick);
        }
        restarts = restarts || input.kind != Kind::forget;
    }
    if (restarts) {
        restart(tick, machine, std::move(save));
    }
    return inputs.subspan(count);
}

void clear_owner(const Tick& tick) {
    for (Player& player : tick.world.players) {
        player.is_owner = false;
    }
}

void apply_player_input(const Tick& tick, Machine& machine, const Input& input) {
    Player& player = tick.world.players[input.player];
    if (!player.is_present) {
        if (input.kind == Kind::join) {
            if (input.is_of_owner()) {
                clear_owner(tick);
            }
            seat_player(tick, machine, input.player,
                        {.is_present = true,
                         .identity = input.value,
                         .is_bot = input.is_of_bot(),
                         .is_owner = input.is_of_owner()});
        }
    } else if (input.kind == Kind::controls) {
        set_controls(player, input.controls, tick.world.tick);
    } else if (input.kind == Kind::stand_in) {
        player.is_bot = input.value != 0;
    } else if (input.kind == Kind::owner) {
        if (input.value != 0) {
            clear_owner(tick);
        }
        player.is_owner = input.value != 0;
    } else if (input.kind == Kind::lag) {
        player.lag = static_cast<std::uint8_t>(std::min<std::uint64_t>(input.value, max_lag(tick.game)));
    } else if (input.kind == Kind::command) {
        obey_command(tick, machine, input);
    } else if (input.kind == Kind::leave) {
        tell_match(tick, machine, Event::leave, input.player + 1);
        remove_player(tick, input.player);
    }
}

} // namespace

void apply_inputs(const Tick& tick, Machine& machine, std::span<const Input> inputs) {
    tick.work.phase = Phase::inputs;
    for (const Input& input : tick.world.tick == 0 ? set_up(tick, machine, inputs) : inputs) {
        if (input.kind == Kind::change_level && input.value < tick.game.levels.size()) {
            tick.work.next_level = static_cast<std::uint16_t>(input.value);
        } else if (input.kind == Kind::option) {
            set_option(tick, input);
        } else if (input.kind == Kind::load) {
            restart(tick, machine, cells_to_load(input));
        } else if (input.kind == Kind::recall) {
            take_in_players(tick, cells_to_load(input));
        } else if (input.kind == Kind::forget) {
            forget_leavers(tick);
        } else if (input.kind == Kind::edit) {
            if (const std::optional<Edit> edit = read_edit(tick.game, input)) {
                apply_edit(tick, *edit);
            }
        } else if (input.player < tick.world.players.size()) {
            apply_player_input(tick, machine, input);
        }
    }
}

} // namespace tactus::sim
