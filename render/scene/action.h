#pragma once

#include <functional>
#include <optional>
#include <utility>

namespace tactus::render {

class Node;

/// A recipe for changing a node over time. It is a value: run it on any number of nodes, any number of times.
class Action {
public:
    /// What an action acts on. `stopped` turns true if a callback stops the action while it is stepping.
    struct Subject {
        Node& node;
        const bool& stopped;
    };
    /// Advances one run by some seconds. Once the run has finished, it returns the seconds that it did not need.
    using Run = std::function<std::optional<float>(const Subject& subject, float seconds)>;

    explicit Action(Run unstarted) : unstarted_(std::move(unstarted)) {}
    Run start() const { return unstarted_; }

private:
    Run unstarted_;
};

} // namespace tactus::render
