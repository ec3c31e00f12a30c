#include "bench/feel/trials.h"

#include "content/save/inputs.h"
#include "net/session/bots.h"
#include "net/transport/memory.h"
#include "server/room/room.h"
#include "sim/math/random.h"
#include "sim/step.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;

constexpr net::Time frame_time = net::Time(1s) / 120;

/// After a trial the player lets go, and it is watched this much longer, for a response that comes late.
constexpr std::uint64_t aftermath_ticks = 30;

double pixels_between(sim::Vec2 from, sim::Vec2 to) {
    return std::hypot(static_cast<double>((to.x - from.x).raw), static_cast<double>((to.y - from.y).raw)) /
           sim::Fixed::one_raw;
}

/// Its body and its hurt boxes.
bool meets(const sim::Game& game, const sim::Object& probe, const sim::Object& target) {
    const auto overlaps = [&](const sim::NamedBox& hurt) {
        return sim::overlap(sim::placed(probe, hurt.box), target.body_box());
    };
    const sim::Frame* frame = sim::frame_of(game, probe);
    return probe.level == target.level && (sim::overlap(probe.body_box(), target.body_box()) ||
                                           (frame != nullptr && std::ranges::any_of(frame->hurt_boxes, overlaps)));
}

/// Follows one trial through one sequence of worlds.
struct Witness {
    std::optional<std::uint64_t> contact;
    std::optional<std::uint64_t> response;
    double longest_jump = 0;
    std::optional<sim::Vec2> arrival; ///< Where the avatar was first seen in another level.

    void see(const Encounter& encounter, const Sight& sight) {
        const sim::Object* avatar = sight.avatar();
        if (avatar == nullptr) {
            return;
        }
        const sim::Object* probe = encounter.probe.empty() ? avatar : sight.first(encounter.probe);
        const sim::Object* target = encounter.target.empty() ? sight.avatar(1) : sight.first(encounter.target);
        const bool responds = !response && encounter.has_responded(sight);
        // What responds at once may be gone before it is ever drawn overlapping, so then its last move is continued.
        const bool has_met = (probe != nullptr && target != nullptr && meets(sight.game, *probe, *target)) ||
                             (responds && was_about_to_meet_);
        if (!contact && !response && has_met) {
            contact = sight.world.tick;
        }
        if (responds) {
            response = sight.world.tick;
        }
        was_about_to_meet_ = probe != nullptr && target != nullptr && is_about_to_meet(*probe, *target);

        if (last_ && last_->level == avatar->level) {
            longest_jump = std::max(longest_jump, pixels_between(last_->position, avatar->position));
        } else if (last_) {
            arrival = avatar->position;
        }
        last_ = *avatar;
    }

    std::uint64_t wait() const { return contact && response ? *response - *contact : 0; }

private:
    static bool is_about_to_meet(const sim::Object& probe, const sim::Object& target) {
        const sim::Box body = probe.body_box();
        const sim::Box swept = sim::hull(body, body.moved(probe.velocity - target.velocity));
        return sim::overlap(swept.grown(sim::Fixed::from_int(1)), target.body_box());
    }

    bool was_about_to_meet_ = false;
    std::optional<sim::Object> last_;
};

void add_trial(Feel& feel, const Witness& drawn, const Witness& served, const Witness& offline) {
    ++feel.trials;
    if (drawn.response || offline.response) {
        ++feel.responses;
        feel.same_tick += drawn.response == offline.response && drawn.wait() == offline.wait() ? 1 : 0;
    }
    feel.total_wait += drawn.wait();
    feel.longest_wait = std::max(feel.longest_wait, drawn.wait());
    feel.longest_offline_wait = std::max(feel.longest_offline_wait, offline.wait());
    const double overshoot = drawn.arrival && offline.arrival ? pixels_between(*drawn.arrival, *offline.arrival) : 0;
    feel.longest_jump = std::max({feel.longest_jump, drawn.longest_jump, overshoot});
    feel.longest_offline_jump = std::max(feel.longest_offline_jump, offline.longest_jump);
    const bool is_punished = !drawn.contact && served.response;
    feel.clean += drawn.contact ? 0 : 1;
    feel.punished += is_punished ? 1 : 0;
    feel.contradictions += is_punished || drawn.response.has_value() != served.response.has_value() ? 1 : 0;
}

class TrialMatch {
public:
    TrialMatch(const Encounter& encounter, content::Feed feed, const net::Impairment& network)
        : encounter_(encounter), game_(encounter.game->logic), random_(network.seed) {
        server::RoomOptions options{
            .feed = feed, .reveal_private = true, .seed = network.seed, .options = encounter.options};
        options.on_step = [this](const sim::World& world, std::span<const sim::Input> /*inputs*/) {
            if (world.tick > start_tick_ && world.tick <= end_tick()) {
                served_.see(encounter_, {game_, world, world.report.events, start_tick_});
            }
        };
        room_ = server::Room::open(encounter.game, options).value();
        room_->listen(network_.listen());
        join(network, true);
        if (encounter.openings.size() > 1) {
            join({}, false);
        }
        for (std::size_t seat = 0; seat < encounter.openings.size(); ++seat) {
            const sim::Input command = content::parse_command(game_, encounter.openings[seat]).value();
            sessions_[seat]->send_command(0, command.value, command.cells);
        }
        run_until([this] { return now_ > 3s; }); // The clock settles.
    }

    void play_trial(Feel& feel) {
        set_up();
        const int whim = static_cast<int>(sim::draw_between(random_, 0, 99));
        sim::World offline = room_->world();
        std::map<std::uint64_t, sim::Controls> held;
        Witness drawn;
        served_ = {};
        start_tick_ = shown().tick;
        player().take_events();
        while (shown().tick < end_tick()) {
            const std::uint64_t tick = shown().tick;
            held[tick] = tick < start_tick_ + encounter_.ticks
                             ? encounter_.steer({game_, shown(), {}, start_tick_}, whim)
                             : sim::Controls{};
            player().set_controls(0, held[tick]);
            run_until([&] { return shown().tick != tick; });
            drawn.see(encounter_, {game_, shown(), player().take_events().started, start_tick_});
        }
        run_until([this] { return room_->world().tick >= end_tick(); });

        Witness alone;
        while (offline.tick < end_tick()) {
            std::vector<sim::Input> inputs;
            if (const auto controls = held.find(offline.tick); controls != held.end()) {
                inputs.push_back({.controls = controls->second});
            }
            sim::step(offline, game_, inputs);
            if (offline.tick > start_tick_) {
                alone.see(encounter_, {game_, offline, offline.report.events, start_tick_});
            }
        }
        add_trial(feel, drawn, served_, alone);
    }

private:
    net::ClientSession& player() const { return *sessions_.front(); }
    const sim::State& shown() const { return *player().view().current; }
    std::uint64_t end_tick() const { return start_tick_ + encounter_.ticks + aftermath_ticks; }

    void join(const net::Impairment& network, bool is_drawn) {
        // Input delay puts off the press, and changes nothing from the contact on.
        sessions_.push_back(std::make_unique<net::ClientSession>(
            net::impair(network_.dial(), network),
            net::SessionOptions{.game = encounter_.game, .input_delay = 0, .is_drawn = is_drawn}));
        run_until(
            [this] { return sessions_.back()->phase() == net::Phase::playing && !sessions_.back()->seats().empty(); });
    }

    /// Starts the level again, or waits until the other player can be shot again.
    void set_up() {
        if (encounter_.target.empty()) {
            const auto can_be_shot = [this](const sim::State& world) {
                const Sight sight{game_, world};
                return sight.is_in(sight.avatar(1), "Fight") &&
                       sim::extra(world, *sight.avatar(1), sim::Field::invulnerable) == 0;
            };
            run_until([&] { return can_be_shot(shown()) && can_be_shot(room_->world()); });
            return;
        }
        room_->change_level(encounter_.game->first_level);
        const std::uint64_t tick = room_->world().tick + 6;
        run_until([&] { return player().confirmed()->tick > tick; });
        const std::uint64_t drawn_tick = shown().tick;
        run_until([&] { return shown().tick > drawn_tick; });
    }

    void run_until(const std::function<bool()>& holds) {
        for (const net::Time end = now_ + 30s; !holds();) {
            if (now_ > end) {
                throw std::runtime_error("the encounter '" + encounter_.name + "' is stuck");
            }
            now_ += frame_time;
            room_->update(now_);
            for (const auto& session : sessions_) {
                session->update(now_);
            }
        }
    }

    const Encounter& encounter_;
    const sim::Game& game_;
    std::uint64_t random_;
    std::uint64_t start_tick_ = 0;
    Witness served_;
    net::Time now_{};
    net::MemoryNetwork network_;
    std::unique_ptr<server::Room> room_;
    std::vector<std::unique_ptr<net::ClientSession>> sessions_;
};

} // namespace

Feel play_trials(const Encounter& encounter, content::Feed feed, const net::Impairment& network, int trials) {
    TrialMatch match(encounter, feed, network);
    Feel feel;
    while (feel.trials < trials) {
        match.play_trial(feel);
    }
    return feel;
}

std::uint64_t bytes_per_second(const std::shared_ptr<const content::LoadedGame>& game, std::uint32_t players,
                               const net::Impairment& network, int seconds) {
    net::MemoryNetwork wires;
    const auto room = server::Room::open(game, {.feed = content::Feed::state, .bots = players - 1}).value();
    room->listen(wires.listen());
    net::BotClient client(net::impair(wires.dial(), network), {.game = game, .is_drawn = false}, network.seed);
    net::Time now{};
    const auto bytes_sent_by = [&](net::Time end) {
        for (; now < end; now += frame_time) {
            room->update(now);
            client.update(now);
        }
        return room->figures().traffic.bytes_sent;
    };
    const std::uint64_t to_join = bytes_sent_by(3s);
    return (bytes_sent_by(now + std::chrono::seconds(seconds)) - to_join) / static_cast<std::uint64_t>(seconds);
}

} // namespace tactus::bench
