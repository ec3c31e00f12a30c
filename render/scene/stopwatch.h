#pragma once

#include <algorithm>
#include <optional>

namespace tactus::render {

/// Adds up frames towards a duration, forgiving their rounding: sixty frames of 1/60 s make a second.
class Stopwatch {
public:
    explicit Stopwatch(double duration) : duration_(std::max(duration, 0.0)) {}

    /// Once the duration has passed, the seconds left over.
    std::optional<float> advance(float seconds) {
        constexpr double slack = 1e-5;
        elapsed_ += seconds;
        if (elapsed_ < duration_ - slack) {
            return std::nullopt;
        }
        return static_cast<float>(std::max(elapsed_ - duration_, 0.0));
    }

    /// Starts the next period where this one ended.
    void lap() { elapsed_ -= duration_; }
    double elapsed() const { return elapsed_; }

private:
    double duration_;
    double elapsed_ = 0;
};

} // namespace tactus::render
