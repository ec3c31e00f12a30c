// libFuzzer with a choice of target. tools/fuzz.py drives it.

#include "base/parse_number.h"
#include "content/game/load.h"
#include "content/game/sounds.h"
#include "content/pack/pack.h"
#include "os/files.h"
#include "tests/fuzz/mutations.h"
#include "tests/fuzz/target.h"

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <iostream>

namespace tactus::fuzz {
namespace {

Target chosen;
std::uint64_t inputs_that_got_in = 0;
std::vector<std::filesystem::path> seed_games;
std::optional<std::clock_t> cpu_seconds_allowed;

std::vector<Target> all_targets() {
    std::vector<Target> all;
    for (const std::span<const Target> group :
         {packet_targets(), binary_targets(), file_targets(), client_targets(), browser_targets()}) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

bool run(ByteSpan input) {
    restart_randomness();
    return chosen.run(input);
}

void print_figures() {
    std::cerr << "stat::got_in: " << inputs_that_got_in << '\n';
}

/// libFuzzer's own limit is by the clock, which on a busy machine says little about how much was tried.
void stop_if_time_is_up() {
    if (cpu_seconds_allowed && std::clock() / CLOCKS_PER_SEC >= *cpu_seconds_allowed) {
        cpu_seconds_allowed.reset();
        print_figures();
        std::raise(SIGUSR1); // libFuzzer ends after this input, and skips what atexit() was given.
    }
}

/// With a short sound in place of each of its own.
Result<Bytes> small_pack_of(const std::filesystem::path& folder) {
    static const Bytes short_sound = load("tests/fuzz/rich")->sounds->sounds.front().bytes;
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(folder, {}, diagnostics);
    if (!game) {
        return Error{diagnostics.text()};
    }
    content::Sounds sounds = *game->sounds;
    for (content::Sound& sound : sounds.sounds) {
        sound.bytes = short_sound;
    }
    game->sounds = std::make_shared<const content::Sounds>(std::move(sounds));
    return content::encode_pack(*game, {.compressed = false});
}

std::vector<Bytes> make_seeds() {
    constexpr std::size_t max_bytes = 32'000;
    std::vector<Bytes> seeds = chosen.seeds != nullptr ? chosen.seeds() : std::vector<Bytes>();
    for (const std::filesystem::path& folder :
         std::span(seed_games).first(chosen.takes_packs ? seed_games.size() : 0)) {
        const Result<Bytes> pack = small_pack_of(folder);
        if (pack && pack->size() <= max_bytes && std::ranges::count(seeds, *pack) == 0 && run(*pack)) {
            seeds.push_back(*pack);
        }
    }
    return seeds;
}

void write_seeds(const std::filesystem::path& folder) {
    int count = 0;
    for (const Bytes& seed : make_seeds()) {
        const std::filesystem::path file = folder / ("made-" + std::to_string(++count));
        if (const Result<void> written = os::write_file(file, seed); !written) {
            fail("cannot save a seed", written.error().message);
        }
        if (!run(seed)) {
            fail(file.string(), "this seed is refused, so its mutations would reach nothing");
        }
    }
}

/// libFuzzer leaves arguments that start with two dashes alone.
void read_arguments(std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        for (const Target& target : all_targets()) {
            if (argument == "--list") {
                std::cout << target.name << '\n';
            } else if (argument == "--target=" + std::string(target.name)) {
                chosen = target;
            }
        }
        if (argument == "--list") {
            std::exit(0);
        }
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--game=")) {
            seed_games.emplace_back(value);
        }
        if (argument.starts_with("--cpu-seconds=")) {
            cpu_seconds_allowed = parse_number<std::clock_t>(value);
        }
        if (argument.starts_with("--seeds=") && chosen.run != nullptr) {
            write_seeds(value);
            std::exit(0);
        }
    }
    if (chosen.run == nullptr) {
        std::cerr << "usage: tactus-fuzz --list | --target=NAME [--game=FOLDER]... --seeds=FOLDER\n"
                     "       tactus-fuzz --target=NAME [--cpu-seconds=N] LIBFUZZER'S ARGUMENTS\n";
        std::exit(2);
    }
    std::atexit(print_figures);
}

} // namespace
} // namespace tactus::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    tactus::fuzz::read_arguments({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    tactus::fuzz::inputs_that_got_in += tactus::fuzz::run({bytes, size}) ? 1U : 0U;
    tactus::fuzz::stop_if_time_is_up();
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    using namespace tactus::fuzz;
    std::minstd_rand random(seed);
    if (size < 8 || random() % 8 >= chosen.gentleness) {
        return LLVMFuzzerMutate(bytes, size, max_size);
    }
    if (chosen.seeds != nullptr) {
        mutate_in_place({bytes, size}, random);
        return size;
    }
    std::string text(text_of({bytes, size}));
    mutate_text(text, random);
    return text.copy(reinterpret_cast<char*>(bytes), max_size);
}
