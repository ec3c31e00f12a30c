// Packs, bytecode and replays: what strangers send.

#include "content/pack/pack.h"
#include "os/files.h"
#include "record/compare/verify.h"
#include "record/writer.h"
#include "sim/bot.h"
#include "sim/script/builtin.h"
#include "sim/step.h"
#include "tests/fuzz/target.h"
#include "tests/support/files.h"

#include <array>
#include <cstring>

namespace tactus::fuzz {
namespace {

const std::array<std::string_view, 3> small_games = {"tests/fuzz/bare", "tests/fuzz/rich", "tests/cli/yard"};

bool run_pack(ByteSpan input) {
    Result<content::LoadedGame> game = content::decode_pack(input);
    if (game) {
        play(std::move(game->logic), game->first_level);
    }
    return static_cast<bool>(game);
}

std::vector<Bytes> pack_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view folder : small_games) {
        for (const bool with_art : {false, true}) {
            seeds.push_back(
                content::encode_pack(*load(folder), {.with_art = with_art, .compressed = with_art}).value());
        }
    }
    return seeds;
}

const sim::Game& bytecode_host() {
    static const GamePointer game = load("tests/fuzz/rich");
    return game->logic;
}

/// Each part is the index of a function, then the instructions that replace its own, as they lie in memory.
bool run_bytecode(ByteSpan input) {
    sim::Game game = bytecode_host();
    for (const ByteSpan part : split(input)) {
        const std::size_t count = part.empty() ? 0 : (part.size() - 1) / sizeof(sim::Instruction);
        if (count == 0) {
            continue;
        }
        sim::Function& function = game.program.functions[part[0] % game.program.functions.size()];
        function.code.assign(count + 1, {});
        std::memcpy(function.code.data(), &part[1], count * sizeof(sim::Instruction));
        function.lines.resize(count + 1);
        function.registers = 200;
    }
    if (!sim::prepare(game)) {
        return false;
    }
    play(std::move(game), 0);
    return true;
}

Bytes bytecode_seed(std::size_t function, std::span<const sim::Instruction> code) {
    Bytes seed(1 + code.size_bytes(), static_cast<std::uint8_t>(function));
    std::memcpy(&seed[1], code.data(), code.size_bytes());
    return seed;
}

/// Each of the game's functions, and a call of each builtin from the first function that may make it.
std::vector<Bytes> bytecode_seeds() {
    const std::vector<sim::Function>& functions = bytecode_host().program.functions;
    std::vector<Bytes> seeds;
    seeds.reserve(functions.size());
    for (std::size_t function = 0; function < functions.size(); ++function) {
        seeds.push_back(bytecode_seed(function, functions[function].code));
    }
    for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
        for (const sim::Builtin& builtin : group.builtins) {
            std::vector<sim::Instruction> code;
            std::uint8_t next = builtin.is_sequence ? 1 : 0;
            for (const sim::Parameter& parameter : builtin.used_parameters()) {
                const sim::Op op = parameter.kind == sim::ValueKind::object ? sim::Op::self : sim::Op::constant;
                for (std::size_t cell = 0; cell < sim::cells_in(parameter.kind); ++cell) {
                    code.push_back({.op = op, .a = next++, .k = 1});
                }
            }
            code.push_back({.op = sim::Op::builtin, .b = sim::no_register, .k = builtin.id});
            for (std::size_t function = 0; function < functions.size(); ++function) {
                if (functions[function].name.ends_with("tick") && run_bytecode(bytecode_seed(function, code))) {
                    seeds.push_back(bytecode_seed(function, code));
                    break;
                }
            }
        }
    }
    TACTUS_ASSERT(seeds.size() > functions.size());
    return seeds;
}

bool run_replay(ByteSpan input) {
    constexpr std::uint64_t most_ticks = 40;
    const test::TempDir folder;
    Result<record::Playback> replay = record::Playback::open(folder.write("input.trp", text_of(input)));
    if (!replay) {
        return false;
    }
    const record::Contents& contents = replay->contents();
    const bool is_whole = static_cast<bool>(replay->reader().check());
    // Verifying stops at the first hash that differs, where a viewer plays on.
    for (const std::uint64_t keyframe : {contents.keyframes.back(), contents.first_tick}) {
        bool is_playing = static_cast<bool>(replay->seek(keyframe));
        for (int tick = 0; is_playing && tick < 4 && !is_heavy(replay->world()); ++tick) {
            describe(replay->world(), replay->game().logic);
            is_playing = static_cast<bool>(replay->step());
        }
    }
    return contents.last_tick <= most_ticks && record::verify(*replay, &replay->game().logic) && is_whole;
}

std::vector<Bytes> replay_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view name : small_games) {
        const GamePointer loaded = load(name);
        const sim::Game& game = loaded->logic;
        const test::TempDir folder;
        sim::World world = sim::start_world(game, loaded->first_level, 1);
        record::Writer writer =
            record::Writer::start(folder.path() / "seed.trp", *loaded, world,
                                  {.with_art = false, .compressed = seeds.empty(), .keyframe_ticks = 4})
                .value();
        TACTUS_ASSERT(writer.name_player(0, "Player"));
        sim::Bot bot(game, 0, 1);
        std::vector<sim::Input> inputs = {{.kind = sim::Input::Kind::join},
                                          {.kind = sim::Input::Kind::lag, .value = 1}};
        while (world.tick < 6) {
            sim::step(world, game, inputs);
            TACTUS_ASSERT(writer.append(world, game, inputs));
            inputs = {{.controls = bot.think(world, game)}};
            inputs.insert(inputs.end(), bot.commands().begin(), bot.commands().end());
        }
        TACTUS_ASSERT(writer.finish(world, game));
        seeds.push_back(os::read_file(writer.path(), os::mebibyte).value());
    }
    return seeds;
}

constexpr std::array<Target, 3> binary_table{{
    {"pack", run_pack, pack_seeds, 7, true},
    {"bytecode", run_bytecode, bytecode_seeds, 5},
    {"replay", run_replay, replay_seeds, 7},
}};

} // namespace

std::span<const Target> binary_targets() {
    return binary_table;
}

} // namespace tactus::fuzz
