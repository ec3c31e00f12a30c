#pragma once

#include "content/save/save_keeper.h"
#include "os/files.h"
#include "sim/canonical/describe.h"
#include "sim/step.h"
#include "tests/content/game/sample_game.h"

#include <thread>

namespace tactus::test {

/// A world with a keeper, as a server or `tactus run` has.
class SaveHost {
public:
    SaveHost(const content::LoadedGame& game, content::SaveOptions options)
        : keeper(content::SaveKeeper::open(game, std::move(options)).value()),
          world(sim::start_world(game.logic, 0, 1)), game_(game.logic) {}

    static sim::Input join(std::uint64_t identity, std::uint16_t seat = 0) {
        return {.kind = sim::Input::Kind::join, .player = seat, .value = identity};
    }
    static sim::Input leave(std::uint16_t seat = 0) { return {.kind = sim::Input::Kind::leave, .player = seat}; }

    /// One that has no arguments, by its place among the game's.
    static sim::Input command(std::uint64_t index, std::uint16_t seat = 0) {
        return {.kind = sim::Input::Kind::command, .player = seat, .value = index};
    }

    void step(std::vector<sim::Input> given = {}) {
        inputs = std::move(given);
        keeper->before_step(world, inputs);
        sim::step(world, game_, inputs);
        EXPECT_THAT(world.report.faults, testing::IsEmpty());
        if (const Result<void> kept = keeper->after_step(world); !kept) {
            errors.push_back(kept.error().message);
        }
    }

    /// Until the disk has all that is due, or a write has failed.
    void finish_writing() {
        while (keeper->is_writing() && errors.empty()) {
            std::this_thread::yield();
            step();
        }
    }

    void close() {
        const Result<void> closed = keeper->close(world);
        EXPECT_TRUE(closed) << closed.error().message;
    }

    /// The world's variables and a player's, as "name=value ".
    std::string values(std::uint16_t seat = 0) const {
        std::string text;
        for (const auto& list : {sim::describe_globals(world, game_), sim::describe_player(world, game_, seat)}) {
            for (const sim::NamedValue& value : list) {
                text += value.is_variable ? value.name + "=" + value.text + " " : "";
            }
        }
        return text;
    }

    std::vector<sim::Cell> cells(std::uint16_t seat = 0) const {
        const std::span<const sim::Cell> own = sim::cells_of_player(world, game_, seat);
        return {own.begin(), own.end()};
    }

    std::unique_ptr<content::SaveKeeper> keeper;
    sim::World world;
    std::vector<sim::Input> inputs; ///< Of the last step.
    std::vector<std::string> errors;

private:
    const sim::Game& game_;
};

/// A game that can be patched, and a place for its save.
class SaveTest : public testing::Test {
protected:
    void patch(std::string_view script, std::string_view manifest = "") {
        sample_.script(script);
        sample_.manifest(manifest);
        game_ = sample_.load();
    }

    std::filesystem::path path(const std::string& ending = "") const {
        return folder_.path() / ("saves/slot.json" + ending);
    }
    void put(std::string_view text) const { folder_.write("saves/slot.json", text); }
    std::string bytes(const std::string& ending = "") const {
        return os::read_file_contents(path(ending), content::max_save_bytes).value();
    }

    /// Without white space.
    std::string text(const std::string& ending = "") const {
        std::string all = bytes(ending);
        std::erase_if(all, [](char c) { return c == ' ' || c == '\n'; });
        return all;
    }

    /// The endings of the files beside the save that start so, in order.
    std::vector<std::string> files(const std::string& start = "") const {
        std::vector<std::string> endings;
        for (const auto& entry : std::filesystem::directory_iterator(path().parent_path())) {
            if (const std::string name = entry.path().filename().string(); name.starts_with("slot.json" + start)) {
                endings.push_back(name.substr(std::string_view("slot.json").size()));
            }
        }
        std::ranges::sort(endings);
        return endings;
    }

    SaveHost start() const { return {game_, {.path = path()}}; }

    SampleGame sample_;
    TempDir folder_;
    content::LoadedGame game_;
};

} // namespace tactus::test
