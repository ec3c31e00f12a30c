#include "render/nodes/animation.h"

namespace tactus::render {

double Animation::seconds() const {
    double total = 0;
    for (const SpriteFrame& frame : frames) {
        total += frame.seconds;
    }
    return total;
}

std::size_t Animation::index_at(double time, bool loop) const {
    constexpr double slack = 1e-5; // Seconds. A time that is meant to be on a boundary belongs to the later frame.
    time += slack;
    if (const double total = seconds(); loop && total > 0) {
        time -= std::floor(time / total) * total;
    }
    std::size_t index = 0;
    for (; index + 1 < frames.size() && time >= frames[index].seconds; ++index) {
        time -= frames[index].seconds;
    }
    return index;
}

} // namespace tactus::render
