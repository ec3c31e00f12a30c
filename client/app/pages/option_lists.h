#pragma once

#include "client/app/pages/pages.h"

namespace tactus::client {

/// The values and actions that show and change a game's options, for a match that is to start or one that is running.
class OptionLists {
public:
    /// Values are as `--option` takes them.
    struct Choices {
        std::function<const sim::Game*()> game; ///< May give null.
        std::function<std::string(const sim::Option&)> get;
        std::function<void(const std::string& name, const std::string& value)> set;
        bool waits_for_typing = false; ///< A value that is typed is set only as its page closes.
    };

    explicit OptionLists(Pages& pages);

    /// For "option": the list `options`, and the actions `set_option` and `type_option`.
    void offer(const std::string& item, const Choices& choices);

    std::string name_of_level(const std::string& level) const;

private:
    std::string name_of(const sim::Option& option) const;
    std::string describe(const sim::Game& game, sim::ValueType type, const std::string& value) const;

    Pages& pages_;
    std::string label_; ///< Of the one that is being typed.
    std::string text_;
    std::function<void()> on_typing_;
};

} // namespace tactus::client
