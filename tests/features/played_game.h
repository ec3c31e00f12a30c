#pragma once

#include "sim/step.h"
#include "tests/content/game/sample_game.h"

#include <algorithm>

namespace tactus::test {

/// A SampleGame that is being played, with its logs and faults as lines of text.
struct PlayedGame : SampleGame {
    std::shared_ptr<const content::LoadedGame> loaded;
    sim::World world;
    std::vector<std::string> said;

    const sim::Game& logic() const { return loaded->logic; }

    void start(std::uint64_t seed = 1) {
        loaded = std::make_shared<const content::LoadedGame>(load());
        said.clear();
        world = sim::start_world(logic(), loaded->first_level, seed);
        listen();
    }

    void tick(const std::vector<sim::Input>& inputs = {}, int times = 1) {
        for (int time = 0; time < times; ++time) {
            sim::step(world, logic(), inputs);
            listen();
        }
    }

    void join() { tick({{.kind = sim::Input::Kind::join, .value = 1}}); }

    std::vector<const sim::Object*> all(std::string_view type) const {
        std::vector<const sim::Object*> found;
        for (const sim::Object& object : world.objects) {
            if (object.exists() && logic().types[object.type].name == type) {
                found.push_back(&object);
            }
        }
        return found;
    }

private:
    void listen() {
        for (const std::vector<sim::Note>* notes : {&world.report.logs, &world.report.faults}) {
            for (const sim::Note& note : *notes) {
                said.push_back(note.message);
            }
        }
    }
};

} // namespace tactus::test
