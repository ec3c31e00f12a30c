#include "tests/server/table.h"

#include "content/game/load.h"
#include "content/save/inputs.h"
#include "record/playback.h"
#include "sim/canonical/canonical.h"
#include "sim/canonical/describe.h"
#include "sim/canonical/records.h"
#include "tests/support/files.h"

#include <stdexcept>

namespace tactus::test {
namespace {

std::uint32_t cell_of(const std::vector<sim::Variable>& variables, std::string_view name) {
    const auto found = std::ranges::find(variables, name, &sim::Variable::name);
    TACTUS_ASSERT(found != variables.end());
    return found->cell;
}

} // namespace

GamePointer load(const std::filesystem::path& folder, const std::string& level) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(source_dir() / folder, {.level = level}, diagnostics);
    if (!game) {
        throw std::runtime_error(diagnostics.text());
    }
    return std::make_shared<const content::LoadedGame>(std::move(*game));
}

GamePointer arena(const std::string& level) {
    return load("tests/server/arena", level);
}

GamePointer manor(const std::string& level) {
    return load("tests/server/manor", level);
}

std::uint64_t hash_at_end_of(const std::filesystem::path& recording) {
    record::Playback playback = record::Playback::open(recording).value();
    while (!playback.at_end() && playback.step() && playback.matches_recording()) {
    }
    return sim::hash(playback.world(), playback.game().logic);
}

bool Table::Client::send(std::string_view call, std::size_t local_player) const {
    const sim::Input command = content::parse_command(session().game()->logic, call).value();
    return session().send_command(local_player, command.value, command.cells);
}

const sim::Object* Table::Client::avatar_in(const sim::State& world) const {
    return sim::find(world, world.players[session().seats()[0]].avatar);
}

Table::Table(GamePointer loaded, server::RoomOptions options) : game(std::move(loaded)) {
    options.reveal_private = true;
    options.log = [this](server::LogLevel /*level*/, const std::string& line) { log.push_back(line); };
    options.on_step = [this](const sim::World& /*world*/, std::span<const sim::Input> given) {
        std::ranges::copy_if(given, std::back_inserter(inputs),
                             [](const sim::Input& input) { return input.kind != sim::Input::Kind::controls; });
    };
    room = server::Room::open(game, options).value();
    room->listen(network.listen());
}

Table::Client& Table::add_stranger(net::SessionOptions options, const std::string& host,
                                   const net::Impairment& impairment) {
    Client& client = clients.emplace_back();
    client.bot =
        std::make_unique<net::BotClient>(net::impair(network.dial(host), impairment), std::move(options), ++last_seed_);
    return client;
}

Table::Client& Table::add_bot(const net::Impairment& impairment, net::SessionOptions options) {
    options.game = options.game ? options.game : game;
    return add_stranger(std::move(options), "local", impairment);
}

Table::Client& Table::add_player(const net::Impairment& impairment, net::SessionOptions options) {
    Client& client = add_bot(impairment, std::move(options));
    client.is_bot = false;
    return client;
}

void Table::frame() {
    now += frame_time;
    if (!is_room_frozen) {
        room->update(now);
    }
    if (sim::State& kept = history_[room->world().tick % history_.size()];
        keeps_history && kept.tick != room->world().tick) {
        kept = room->world();
    }
    const net::Time client_time =
        client_clock_rate == 1 ? now : net::from_seconds(net::to_seconds(now) * client_clock_rate);
    for (Client& client : clients) {
        if (client.is_frozen) {
            continue;
        }
        if (client.is_bot) {
            client.bot->update(client_time);
        } else {
            client->update(client_time);
        }
        const net::ViewEvents events = client->take_events();
        std::ranges::copy(events.started, std::back_inserter(client.events.started));
        std::ranges::copy(events.cancelled, std::back_inserter(client.events.cancelled));
    }
}

void Table::run(net::Time duration) {
    for (const net::Time end = now + duration; now < end;) {
        frame();
    }
}

std::string Table::disagreement(const Client& client) const {
    if (client->phase() != net::Phase::playing) {
        return "it is not playing: " + client->end_reason();
    }
    const sim::State& ours = *client->confirmed();
    const sim::State& theirs = history_[ours.tick % history_.size()];
    if (theirs.tick != ours.tick) {
        return "it is stuck at tick " + std::to_string(ours.tick) + " of " + std::to_string(room->world().tick);
    }
    if (client->feed() == content::Feed::inputs) {
        return sim::hash(ours, game->logic) == sim::hash(theirs, game->logic) ? "" : "its hash differs";
    }
    for (const std::uint16_t seat : client->seats()) {
        if (ours.players[seat].avatar != theirs.players[seat].avatar ||
            (sim::find(ours, ours.players[seat].avatar) == nullptr) !=
                (sim::find(theirs, theirs.players[seat].avatar) == nullptr)) {
            return "its avatar differs";
        }
        if (!std::ranges::equal(sim::cells_of_player(ours, game->logic, seat),
                                sim::cells_of_player(theirs, game->logic, seat))) {
            return "its player's variables differ";
        }
    }
    for (std::uint32_t slot = 0; slot < ours.objects.size(); ++slot) {
        const sim::Object& object = ours.objects[slot];
        const sim::Object* original = sim::find(theirs, sim::id_of(ours, slot));
        if (!object.exists()) {
            continue;
        }
        const std::string label = sim::object_label(game->logic, object);
        if (original == nullptr) {
            return label + " is not on the server";
        }
        const sim::Vec2 error = object.position - original->position;
        if (sim::abs(error.x) + sim::abs(error.y) > sim::Fixed::from_int(1) || object.state != original->state ||
            object.level != original->level ||
            std::abs(sim::extra(ours, object, sim::Field::z) - sim::extra(theirs, *original, sim::Field::z)) >
                sim::Fixed::one_raw ||
            object.state_time != original->state_time || object.action_time != original->action_time) {
            return label + " differs";
        }
        std::array<std::vector<sim::Cell>, 2> records;
        sim::object_record(ours, game->logic, object, records[0]);
        sim::object_record(theirs, game->logic, *original, records[1]);
        if (!object.is_passive && object.player != 0 && records[0] != records[1]) {
            return label + " is not exact";
        }
    }
    return ours.levels == theirs.levels && ours.home == theirs.home ? "" : "its levels differ";
}

bool Table::has_logged(std::string_view words) const {
    return std::ranges::any_of(log, [&](const std::string& line) { return line.find(words) != std::string::npos; });
}

std::uint16_t Table::type(std::string_view name) const {
    const auto found = std::ranges::find(game->logic.types, name, &sim::ObjectType::name);
    TACTUS_ASSERT(found != game->logic.types.end());
    return static_cast<std::uint16_t>(found - game->logic.types.begin());
}

std::size_t Table::count(const sim::State& world, std::string_view type_name) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(world.objects, [wanted = type(type_name)](const sim::Object& each) {
            return each.exists() && each.type == wanted;
        }));
}

sim::Cell Table::variable(const sim::State& world, const sim::Object& object, std::string_view name) const {
    return sim::cells_of(world, game->logic, object)[cell_of(game->logic.types[object.type].variables, name)];
}

sim::Cell Table::world_variable(const sim::State& world, std::string_view name) const {
    return world.world_cells[cell_of(game->logic.world_variables, name)];
}

sim::Cell Table::player_variable(const sim::State& world, std::uint16_t seat, std::string_view name) const {
    return sim::cells_of_player(world, game->logic, seat)[cell_of(game->logic.player_variables, name)];
}

const sim::Object* Table::first(const sim::State& world, std::string_view type_name) const {
    const auto found = std::ranges::find_if(world.objects, [wanted = type(type_name)](const sim::Object& each) {
        return each.exists() && each.type == wanted;
    });
    return found == world.objects.end() ? nullptr : &*found;
}

std::uint16_t Table::level(std::string_view name) const {
    const auto found = std::ranges::find(game->logic.levels, name, &sim::Level::name);
    TACTUS_ASSERT(found != game->logic.levels.end());
    return static_cast<std::uint16_t>(found - game->logic.levels.begin());
}

} // namespace tactus::test
