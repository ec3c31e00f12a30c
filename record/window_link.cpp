#include "record/window_link.h"

#include "base/parse_number.h"
#include "content/pack/pack.h"
#include "os/folders.h"
#include "os/local_socket.h"
#include "record/file/steps.h"
#include "sim/bytes.h"
#include "sim/canonical/canonical.h"
#include "sim/math/hashing.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>

// The requests are "start", "steps ERA TICK", "show ERA TICK" and "resume". An answer is "ok " and base64, or an error.

namespace tactus::record {
namespace {

constexpr std::string_view ok = "ok ";
constexpr int base64_variant = sodium_base64_VARIANT_ORIGINAL;

std::string ok_with(std::span<const std::uint8_t> bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64_variant);
    text.pop_back();
    return std::string(ok) + text;
}

Result<Bytes> ask_window(const std::filesystem::path& socket, const std::string& request) {
    const Result<std::string> answer = os::ask_local(socket, request);
    if (!answer) {
        return answer.error();
    }
    Bytes bytes(answer->size());
    std::size_t size = 0;
    if (!answer->starts_with(ok) ||
        sodium_base642bin(bytes.data(), bytes.size(), answer->data() + ok.size(), answer->size() - ok.size(), nullptr,
                          &size, nullptr, base64_variant) != 0) {
        return Error{"the window answered: " + answer->substr(0, 200)};
    }
    bytes.resize(size);
    return bytes;
}

/// From `tick` on, or without one, from the start.
std::string news_of(WindowMatch& match, std::optional<std::uint64_t> tick) {
    Bytes bytes;
    sim::ByteWriter out(bytes);
    const auto write_block = [&](std::span<const std::uint8_t> block) {
        out.varint(block.size());
        out.bytes(block);
    };
    out.u64(match.era());
    out.u8(tick ? 0 : 1);
    if (!tick) {
        const Result<Bytes> pack = content::encode_pack(match.game(), {.with_art = false});
        if (!pack) {
            return pack.error().message;
        }
        write_block(*pack);
        write_block(sim::to_canonical(match.first_world(), match.game().logic));
    }
    StepBlock steps;
    for (std::uint64_t next = tick.value_or(match.first_world().tick);
         next < match.last_tick() && steps.has_room_for(match.inputs(next)); ++next) {
        steps.add(match.inputs(next), 0);
    }
    write_block(steps.empty() ? Bytes() : steps.encode(false));
    return ok_with(bytes);
}

} // namespace

std::filesystem::path window_socket(const std::filesystem::path& game_folder) {
    std::error_code ignored;
    const std::string folder = std::filesystem::canonical(game_folder, ignored).generic_string();
    return os::state_path(fmt::format("window-{:016x}.sock", sim::hash_text(folder, 0)));
}

std::string answer_debugger(WindowMatch& match, const std::string& line) {
    if (line == "start") {
        return news_of(match, std::nullopt);
    }
    if (line == "resume") {
        match.resume();
        return std::string(ok);
    }
    const std::size_t first = line.find(' ');
    const std::size_t second = line.rfind(' ');
    const std::string_view verb = std::string_view(line).substr(0, first);
    if (first == second || (verb != "steps" && verb != "show")) {
        return "unknown request";
    }
    const auto era = parse_number<std::uint64_t>(std::string_view(line).substr(first + 1, second - first - 1));
    const auto tick = parse_number<std::uint64_t>(std::string_view(line).substr(second + 1));
    if (!era || !tick) {
        return "expected an era and a tick";
    }
    const bool is_same_era = *era == match.era();
    const std::uint64_t kept = std::clamp(*tick, match.first_world().tick, match.last_tick());
    if (verb == "steps") {
        return news_of(match, is_same_era && kept == *tick ? tick : std::nullopt);
    }
    if (is_same_era) {
        match.show(kept);
    }
    return std::string(ok);
}

Result<WindowNews> WindowLink::fetch() {
    const Result<Bytes> bytes = ask_window(socket_, era_ ? fmt::format("steps {} {}", *era_, tick_) : "start");
    if (!bytes) {
        return bytes.error();
    }
    sim::ByteReader in(*bytes);
    WindowNews news;
    const std::uint64_t era = in.u64();
    if (in.u8() != 0) {
        Result<content::LoadedGame> game = content::decode_pack(in.bytes(in.varint()));
        Result<sim::World> world = game ? sim::from_canonical(in.bytes(in.varint()), game->logic) : game.error();
        if (!world) {
            return Error{"the window's match cannot be read: " + world.error().message};
        }
        news.start = {std::move(*game), std::move(*world)};
    }
    const std::span<const std::uint8_t> block = in.bytes(in.varint());
    const std::optional<StepBlock> steps = block.empty() ? StepBlock() : StepBlock::decode(block, false);
    if (!in.ok() || !steps || (!news.start && era != era_)) {
        return Error{"the window's answer cannot be read; are it and the debugger of the same version?"};
    }
    for (std::size_t step = 0; step < steps->size(); ++step) {
        news.steps.emplace_back(steps->inputs(step).begin(), steps->inputs(step).end());
    }
    era_ = era;
    tick_ = (news.start ? news.start->world.tick : tick_) + steps->size();
    return news;
}

Result<void> WindowLink::show(std::uint64_t tick) const {
    const Result<Bytes> answer = ask_window(socket_, fmt::format("show {} {}", era_.value_or(0), tick));
    return answer ? Result<void>() : answer.error();
}

Result<void> WindowLink::resume() const {
    const Result<Bytes> answer = ask_window(socket_, "resume");
    return answer ? Result<void>() : answer.error();
}

} // namespace tactus::record
