#include "tests/fuzz/mutations.h"

#include <array>
#include <cctype>
#include <cstring>
#include <string_view>

namespace tactus::fuzz {
namespace {

constexpr std::array<std::string_view, 20> awkward_numbers = {"0",
                                                              "1",
                                                              "2",
                                                              "-1",
                                                              "255",
                                                              "256",
                                                              "1024",
                                                              "4097",
                                                              "16384",
                                                              "65535",
                                                              "65536",
                                                              "536870912",
                                                              "2147483647",
                                                              "-2147483648",
                                                              "4294967295",
                                                              "140737488355327",
                                                              "9223372036854775807",
                                                              "0.00001",
                                                              "-0.5",
                                                              "1e308"};

struct Range {
    std::size_t start = 0;
    std::size_t size = 0;
};

/// The run of such letters at, or next after, a random place. It may be empty.
template <typename Test>
Range pick(const std::string& text, std::minstd_rand& random, Test belongs) {
    const auto has = [&](std::size_t at) { return at < text.size() && belongs(static_cast<unsigned char>(text[at])); };
    std::size_t start = random() % text.size();
    while (start < text.size() && !has(start)) {
        ++start;
    }
    std::size_t end = start;
    while (has(end)) {
        ++end;
    }
    while (start > 0 && has(start - 1)) {
        --start;
    }
    return {start, end - start};
}

} // namespace

void mutate_in_place(std::span<std::uint8_t> input, std::minstd_rand& random) {
    const std::size_t width = std::size_t{1} << (random() % 4);
    const std::span<std::uint8_t> place = input.subspan(random() % (input.size() / width) * width, width);
    if (random() % 2 == 0) {
        LLVMFuzzerMutate(place.data(), width, width);
        return;
    }
    std::uint64_t number = std::uint64_t{1} << (random() % (8 * width));
    number -= random() % 2;
    number = random() % 4 == 0 ? ~number : number;
    std::memcpy(place.data(), &number, width);
}

void mutate_text(std::string& text, std::minstd_rand& random) {
    const auto in_line = [](int letter) { return letter != '\n'; };
    const auto in_word = [](int letter) { return std::isalpha(letter) != 0 || letter == '_'; };
    const auto in_number = [](int letter) { return std::isdigit(letter) != 0; };
    const std::size_t choice = random() % 8;
    if (choice < 3) {
        const Range number = pick(text, random, in_number);
        text.replace(number.start, number.size, awkward_numbers[random() % awkward_numbers.size()]);
    } else if (choice < 6) {
        const Range word = pick(text, random, in_word);
        const Range other = pick(text, random, in_word);
        text.replace(word.start, word.size, text.substr(other.start, other.size));
    } else if (const Range line = pick(text, random, in_line); choice == 6) {
        text.erase(line.start, line.size);
    } else {
        text.insert(pick(text, random, in_line).start, text.substr(line.start, line.size) + '\n');
    }
}

} // namespace tactus::fuzz
