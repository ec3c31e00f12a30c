// libFuzzer with a choice of target. tools/fuzz.py drives it.

#include "content/text/files.h"
#include "tests/fuzz/mutations.h"
#include "tests/fuzz/target.h"

#include <cstdlib>
#include <iostream>

namespace tactus::fuzz {
namespace {

Target chosen;
std::uint64_t inputs_that_got_in = 0;

std::vector<Target> all_targets() {
    std::vector<Target> all;
    for (const std::span<const Target> group : {packet_targets(), binary_targets(), file_targets()}) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

bool run(ByteSpan input) {
    restart_randomness();
    return chosen.run(input);
}

void write_seeds(const std::filesystem::path& folder) {
    int count = 0;
    for (const Bytes& seed : chosen.seeds != nullptr ? chosen.seeds() : std::vector<Bytes>()) {
        const std::filesystem::path file = folder / ("made-" + std::to_string(++count));
        if (const Result<void> written = content::write_file(file, seed); !written) {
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
        if (argument.starts_with("--seeds=") && chosen.run != nullptr) {
            write_seeds(argument.substr(argument.find('=') + 1));
            std::exit(0);
        }
    }
    if (chosen.run == nullptr) {
        std::cerr << "usage: tactus-fuzz --list | --target=NAME (--seeds=FOLDER | LIBFUZZER'S ARGUMENTS)\n";
        std::exit(2);
    }
    std::atexit([] { std::cerr << "stat::got_in: " << inputs_that_got_in << '\n'; });
}

} // namespace
} // namespace tactus::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    tactus::fuzz::read_arguments({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    tactus::fuzz::inputs_that_got_in += tactus::fuzz::run({bytes, size}) ? 1U : 0U;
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
