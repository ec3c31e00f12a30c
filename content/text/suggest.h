#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>

namespace tactus::content {

/// Finds the name that a user probably meant. Of equally near candidates, the first wins.
class Suggester {
public:
    explicit Suggester(std::string_view name);

    void consider(std::string_view candidate);

    /// Empty if no candidate was near enough.
    const std::string& best() const { return best_; }

    /// `; did you mean 'walk'?`, to follow a message, or nothing.
    std::string hint() const;

private:
    std::string written_;
    std::u32string name_;
    std::string best_;
    std::size_t best_distance_ = std::numeric_limits<std::size_t>::max();
};

/// `; did you mean 'walk'?` or nothing, from any range of strings.
template <typename Names = std::initializer_list<std::string_view>>
std::string did_you_mean(std::string_view name, const Names& candidates) {
    Suggester suggester(name);
    for (const auto& candidate : candidates) {
        suggester.consider(candidate);
    }
    return suggester.hint();
}

} // namespace tactus::content
