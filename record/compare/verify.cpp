#include "record/compare/verify.h"

#include "content/pack/logic.h"
#include "content/pack/pack.h"
#include "record/translation.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::record {
namespace {

using content::Comparer;
using content::explain_hashes;
using Finding = Result<std::optional<Difference>>;

Finding found(std::optional<Difference> difference = std::nullopt) {
    return difference;
}

/// Only a keyframe has values to compare, so this plays on to the next one.
Finding explain_wrong_hash(Playback& replay) {
    const sim::Game& game = replay.game().logic;
    const Difference hashes{.tick = replay.world().tick,
                            .object = "world",
                            .field = "hash",
                            .expected = fmt::format("{:08x}", replay.recorded_hash()),
                            .actual = hash_text(sim::hash(replay.world(), game)).substr(8),
                            .values_tick = replay.world().tick};
    const auto next = std::ranges::lower_bound(replay.contents().keyframes, hashes.tick);
    if (next == replay.contents().keyframes.end()) {
        return found(hashes);
    }
    while (replay.world().tick < *next) {
        if (const Result<void> stepped = replay.step(); !stepped) {
            return stepped.error();
        }
    }
    const Result<Keyframe> keyframe = replay.reader().read_keyframe(*next, game);
    if (!keyframe) {
        return keyframe.error();
    }
    if (keyframe->hash == sim::hash(replay.world(), game)) {
        return found(hashes);
    }
    Difference difference = explain_hashes(game, keyframe->world, replay.world());
    difference.tick = hashes.tick;
    return found(difference);
}

Finding check_against_recording(Playback& replay) {
    if (!replay.matches_recording()) {
        return explain_wrong_hash(replay);
    }
    const sim::Game& game = replay.game().logic;
    const sim::World& world = replay.world();
    if (world.tick == 0) {
        const sim::World fresh = sim::start_world(game, replay.game().first_level, world.seed);
        if (sim::hash(fresh, game) != sim::hash(world, game)) {
            return found(explain_hashes(game, world, fresh));
        }
    } else if (std::ranges::binary_search(replay.contents().keyframes, world.tick)) {
        const Result<Keyframe> keyframe = replay.reader().read_keyframe(world.tick, game);
        if (!keyframe) {
            return keyframe.error();
        }
        if (keyframe->hash != sim::hash(world, game)) {
            return found(explain_hashes(game, keyframe->world, world));
        }
    }
    return found();
}

void note_fault(const sim::World& world, std::optional<sim::Note>& first) {
    if (!first && !world.report.faults.empty()) {
        first = world.report.faults.front();
    }
}

/// Another game, given a replay's inputs.
struct OtherMatch {
    const sim::Game& game;
    sim::World world;
    Translation translate;
    Comparer comparer;

    static Result<OtherMatch> at_first_tick(Playback& replay, const sim::Game& game) {
        const Result<std::uint16_t> level = starting_level(replay, game);
        if (!level) {
            return level.error();
        }
        const sim::Game& own = replay.game().logic;
        OtherMatch made{game, sim::start_world(game, *level, replay.world().seed), {own, game}, {own, game}};
        const Result<void> caught_up = visit_steps(replay, game, 0, replay.contents().first_tick, [&](auto inputs) {
            sim::step(made.world, game, inputs);
            return Result<void>();
        });
        return caught_up ? Result<OtherMatch>(std::move(made)) : caught_up.error();
    }
};

std::string describe_controls(const sim::State& world, const sim::Game& game, std::size_t seat) {
    if (seat >= world.players.size() || !world.players[seat].is_present) {
        return "absent";
    }
    const sim::Controls& controls = world.players[seat].controls;
    std::vector<std::string> parts;
    for (std::size_t button = 0; button < game.buttons.size(); ++button) {
        if ((unsigned{controls.buttons} >> button & 1U) != 0) {
            parts.push_back(game.buttons[button]);
        }
    }
    std::ranges::sort(parts);
    const auto add_pair = [&](std::string_view name, int x, int y) {
        if (x != 0 || y != 0) {
            parts.push_back(fmt::format("{} {} {}", name, x, y));
        }
    };
    add_pair("stick", controls.axes[0], controls.axes[1]);
    add_pair("look", controls.axes[2], controls.axes[3]);
    add_pair("aim", controls.aim_x, controls.aim_y);
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() ? "" : " + ") + part;
    }
    return text.empty() ? "nothing" : text;
}

std::optional<Difference> compare_controls(const Playback& a, const Playback& b) {
    for (std::size_t seat = 0; seat < std::max(a.world().players.size(), b.world().players.size()); ++seat) {
        std::string ours = describe_controls(a.world(), a.game().logic, seat);
        std::string theirs = describe_controls(b.world(), b.game().logic, seat);
        if (ours != theirs) {
            return Difference{.tick = a.world().tick,
                              .object = fmt::format("player {}", seat + 1),
                              .field = "controls",
                              .expected = std::move(ours),
                              .actual = std::move(theirs),
                              .values_tick = a.world().tick};
        }
    }
    return std::nullopt;
}

} // namespace

Result<Verdict> verify(Playback& replay, const sim::Game* other) {
    const sim::Game& own = replay.game().logic;
    Result<void> played = replay.reader().check();
    if (played) {
        played = replay.seek(replay.contents().first_tick);
    }
    std::optional<OtherMatch> other_match;
    // Not by their digests: a fault in the other game must name that game's lines.
    if (played && other != nullptr && content::encode_logic(*other) != content::encode_logic(own)) {
        Result<OtherMatch> started = OtherMatch::at_first_tick(replay, *other);
        if (!started) {
            return started.error();
        }
        other_match.emplace(std::move(*started));
    }
    for (Verdict verdict; played; played = replay.step()) {
        if (replay.world().tick == 0) { // A keyframe has no report.
            note_fault(sim::start_world(own, replay.game().first_level, replay.world().seed), verdict.first_fault);
        }
        note_fault(replay.world(), verdict.first_fault);
        Finding finding = check_against_recording(replay);
        if (!finding) {
            return finding.error();
        }
        verdict.difference = std::move(*finding);
        if (!verdict.difference && other_match) {
            if (other_match->world.tick < replay.world().tick) {
                sim::step(other_match->world, *other, other_match->translate(replay.inputs()));
            }
            if (replay.world().tick == 0 || replay.world().tick > replay.contents().first_tick) {
                note_fault(other_match->world, verdict.other_fault);
            }
            verdict.difference = other_match->comparer.first_difference(replay.world(), other_match->world);
            verdict.cause = verdict.difference ? Verdict::Cause::game : verdict.cause;
        }
        if (verdict.difference || replay.at_end()) {
            if (other != nullptr && !other_match) {
                verdict.other_fault = verdict.first_fault;
            }
            verdict.tick = replay.world().tick;
            verdict.hash = sim::hash(replay.world(), own);
            return verdict;
        }
    }
    return played.error();
}

Result<ReplayDifferences> compare_replays(Playback& a, Playback& b) {
    ReplayDifferences result{.first_tick = std::max(a.contents().first_tick, b.contents().first_tick),
                             .last_tick = std::min(a.contents().last_tick, b.contents().last_tick)};
    for (Playback* replay : {&a, &b}) {
        if (const Result<void> whole = replay->reader().check(); !whole) {
            return whole.error();
        }
    }
    const bool is_one_game = content::logic_digest(a.game().logic) == content::logic_digest(b.game().logic);
    Comparer comparer(a.game().logic, b.game().logic);
    for (std::uint64_t tick = result.first_tick; tick <= result.last_tick && !result.worlds; ++tick) {
        for (Playback* replay : {&a, &b}) {
            if (const Result<void> moved = replay->seek_exactly(tick); !moved) {
                return moved.error();
            }
        }
        if (is_one_game && a.recorded_hash() == b.recorded_hash()) {
            continue;
        }
        if (!result.controls) {
            result.controls = compare_controls(a, b);
        }
        result.worlds = comparer.first_difference(a.world(), b.world());
    }
    return result;
}

} // namespace tactus::record
