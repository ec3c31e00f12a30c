#include "cli/run/agent.h"

#include "cli/match/match_inputs.h"
#include "cli/match/world_dump.h"
#include "cli/scenario/controls.h"
#include "content/save/inputs.h"
#include "content/text/suggest.h"
#include "record/playback.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <istream>
#include <map>
#include <ostream>

namespace tactus::cli {
namespace {

/// The members of one JSON object. After a mistake, reads give their defaults, and check() gives the first mistake.
class Request {
public:
    explicit Request(const nlohmann::json& json) : json_(json) {
        if (!json.is_object()) {
            fail("expected a JSON object on one line, such as {\"op\": \"observe\"}");
        }
    }

    void fail(std::string message) { mistake_ = mistake_.value_or(Error{std::move(message)}); }

    /// Null if it is absent.
    const nlohmann::json* find(const std::string& key) {
        known_.push_back(key);
        return json_.is_object() && json_.contains(key) ? &json_.at(key) : nullptr;
    }

    std::uint64_t number(const std::string& key, std::uint64_t fallback, std::uint64_t least = 0,
                         std::uint64_t most = UINT64_MAX) {
        const nlohmann::json* value = find(key);
        if (value == nullptr) {
            return fallback;
        }
        if (!value->is_number_unsigned() || value->get<std::uint64_t>() < least || value->get<std::uint64_t>() > most) {
            fail(fmt::format("'{}' must be a whole number from {} to {}", key, least, most));
            return fallback;
        }
        return value->get<std::uint64_t>();
    }

    std::string text(const std::string& key) {
        const nlohmann::json* value = find(key);
        if (value != nullptr && !value->is_string()) {
            fail(fmt::format("'{}' must be a string", key));
        }
        return value != nullptr && value->is_string() ? value->get<std::string>() : "";
    }

    std::span<const nlohmann::json> list(const std::string& key) {
        const nlohmann::json* value = find(key);
        if (value != nullptr && value->is_array()) {
            return value->get_ref<const nlohmann::json::array_t&>();
        }
        if (value != nullptr) {
            fail(fmt::format("'{}' must be a list", key));
        }
        return {};
    }

    template <typename Number>
    void pair(const std::string& key, Number most, Number& x, Number& y) {
        const std::span<const nlohmann::json> values = list(key);
        const auto fits = [&](const nlohmann::json& value) {
            return value.is_number_integer() && std::abs(value.get<double>()) <= most;
        };
        if (values.size() == 2 && fits(values[0]) && fits(values[1])) {
            x = values[0].get<Number>();
            y = values[1].get<Number>();
        } else if (!values.empty()) {
            fail(fmt::format("'{0}' must be [x, y], whole numbers from -{1} to {1}", key, most));
        }
    }

    /// Call it once every member has been asked for.
    Result<void> check() {
        for (auto member = json_.begin(); json_.is_object() && member != json_.end(); ++member) {
            if (std::ranges::find(known_, member.key()) == known_.end()) {
                fail(fmt::format("unexpected '{}'{}", member.key(), content::did_you_mean(member.key(), known_)));
            }
        }
        return mistake_ ? Result<void>(*mistake_) : Result<void>();
    }

private:
    const nlohmann::json& json_;
    std::vector<std::string> known_;
    std::optional<Error> mistake_;
};

class Agent {
public:
    Agent(const content::LoadedGame& game, std::uint64_t seed)
        : game_(game.logic), first_level_(game.first_level), seed_(seed),
          world_(sim::start_world(game_, first_level_, seed)) {}

    /// A request that is refused changes nothing.
    Result<Json> answer(Request request) {
        using Operation = Result<Json> (Agent::*)(Request&);
        static const std::map<std::string, Operation> operations{
            {"reset", &Agent::reset}, {"step", &Agent::step},       {"observe", &Agent::observe},
            {"save", &Agent::save},   {"restore", &Agent::restore}, {"forget", &Agent::forget}};
        const auto operation = operations.find(request.text("op"));
        if (operation == operations.end()) {
            request.fail("'op' must be reset, step, observe, save, restore or forget");
            return request.check().error();
        }
        return (this->*operation->second)(request);
    }

private:
    Json status() const {
        return Json::object().add("tick", world_.tick).add("hash", record::hash_text(sim::hash(world_, game_)));
    }

    struct Notes {
        Json faults = Json::array();
        Json logs = Json::array();

        void add(const sim::Report& report) {
            std::ranges::for_each(report.faults, [&](const sim::Note& note) { faults.push(to_string(note)); });
            std::ranges::for_each(report.logs, [&](const sim::Note& note) { logs.push(to_string(note)); });
        }
    };

    Json advance(std::span<const sim::Input> inputs, std::uint64_t ticks, Notes notes) {
        for (std::uint64_t tick = 0; tick < ticks; ++tick) {
            sim::step(world_, game_, tick == 0 ? inputs : std::span<const sim::Input>());
            notes.add(world_.report);
        }
        return status().add("faults", notes.faults).add("logs", notes.logs);
    }

    static void keep(Result<sim::Input> input, std::uint16_t seat, Request& request, std::vector<sim::Input>& inputs) {
        if (input) {
            inputs.emplace_back(std::move(*input)).player = seat;
        } else {
            request.fail(input.error().message);
        }
    }

    Result<Json> reset(Request& request) {
        const std::uint64_t seed = request.number("seed", seed_);
        const std::uint64_t players = request.number("players", 1, 0, game_.max_players);
        const std::string name = request.text("level");
        const auto level = name.empty() ? game_.levels.begin() + first_level_
                                        : std::ranges::find(game_.levels, name, &sim::Level::name);
        if (level == game_.levels.end()) {
            request.fail(fmt::format("no level '{}'", name));
        }
        std::vector<sim::Input> opening;
        for (const nlohmann::json& entry : request.list("options")) {
            keep(content::parse_option(game_, entry.is_string() ? entry.get<std::string>() : ""), 0, request, opening);
        }
        if (const Result<void> valid = request.check(); !valid) {
            return valid.error();
        }
        world_ = sim::start_world(game_, static_cast<std::uint16_t>(level - game_.levels.begin()), seed);
        Notes notes;
        notes.add(world_.report);
        for (std::size_t seat = 0; seat < players; ++seat) {
            opening.push_back(join_input(seat));
        }
        return advance(opening, 1, notes).add("buttons", Json::array(game_.buttons));
    }

    Result<void> read_input(Request request, std::vector<sim::Input>& inputs) const {
        sim::Input input{.player = static_cast<std::uint16_t>(request.number("player", 1, 1, game_.max_players) - 1)};
        sim::Controls& controls = input.controls;
        request.pair("stick", sim::Controls::axis_max, controls.axes[0], controls.axes[1]);
        request.pair("look", sim::Controls::axis_max, controls.axes[2], controls.axes[3]);
        request.pair("aim", INT32_MAX, controls.aim_x, controls.aim_y);
        for (const nlohmann::json& entry : request.list("hold")) {
            const std::string name = entry.is_string() ? entry.get<std::string>() : "";
            if (const std::optional<sim::Controls> part = control_named(game_, name)) {
                hold(controls, *part);
            } else {
                request.fail(
                    fmt::format("no button or direction '{}'{}", name, content::did_you_mean(name, game_.buttons)));
            }
        }
        if (!world_.players[input.player].is_present) {
            request.fail(fmt::format("player {} is not in the match; reset with more players", input.player + 1));
        }
        inputs.push_back(input);
        for (const nlohmann::json& entry : request.list("send")) {
            keep(content::parse_command(game_, entry.is_string() ? entry.get<std::string>() : ""), input.player,
                 request, inputs);
        }
        return request.check();
    }

    Result<Json> step(Request& request) {
        const std::uint64_t ticks = request.number("ticks", 1, 1, max_ticks);
        std::vector<sim::Input> inputs;
        for (const nlohmann::json& entry : request.list("inputs")) {
            if (const Result<void> read = read_input(Request(entry), inputs); !read) {
                return read.error();
            }
        }
        const Result<void> valid = request.check();
        return valid ? Result<Json>(advance(inputs, ticks, {})) : valid.error();
    }

    Result<Json> observe(Request& request) {
        const Result<void> valid = request.check();
        return valid ? Result<Json>(world_json(world_, game_)) : valid.error();
    }

    Result<Json> save(Request& request) {
        if (const Result<void> valid = request.check(); !valid) {
            return valid.error();
        }
        sim::save(world_, snapshots_[++last_snapshot_]);
        return status().add("snapshot", last_snapshot_);
    }

    Result<std::uint64_t> read_snapshot(Request& request) const {
        const std::uint64_t snapshot = request.number("snapshot", 0);
        if (!snapshots_.contains(snapshot)) {
            request.fail("'snapshot' must be a number that save gave, and that is not forgotten");
        }
        const Result<void> valid = request.check();
        return valid ? Result<std::uint64_t>(snapshot) : valid.error();
    }

    Result<Json> restore(Request& request) {
        const Result<std::uint64_t> snapshot = read_snapshot(request);
        if (!snapshot) {
            return snapshot.error();
        }
        sim::restore(world_, snapshots_.at(*snapshot));
        return status();
    }

    Result<Json> forget(Request& request) {
        const Result<std::uint64_t> snapshot = read_snapshot(request);
        if (!snapshot) {
            return snapshot.error();
        }
        snapshots_.erase(*snapshot);
        return status();
    }

    static constexpr std::uint64_t max_ticks = 1'000'000;

    const sim::Game& game_;
    std::uint16_t first_level_;
    std::uint64_t seed_;
    sim::World world_;
    std::map<std::uint64_t, sim::Snapshot> snapshots_;
    std::uint64_t last_snapshot_ = 0;
};

} // namespace

void serve_agent(const content::LoadedGame& game, std::uint64_t seed, std::istream& requests, std::ostream& replies) {
    Agent agent(game, seed);
    for (std::string line; replies && std::getline(requests, line);) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        const nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
        Result<Json> reply = agent.answer(Request(json));
        replies << (reply ? reply->add("ok", true).text()
                          : Json::object().add("ok", false).add("error", reply.error().message).text())
                << '\n'
                << std::flush;
    }
}

} // namespace tactus::cli
