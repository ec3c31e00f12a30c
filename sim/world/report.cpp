#include "sim/world/report.h"

namespace tactus::sim {

std::string to_string(const Note& note) {
    const std::string place = note.file.empty() ? "" : note.file + ":" + std::to_string(note.line) + ": ";
    const std::string object = note.object.empty() ? "" : note.object + ", ";
    return place + note.message + " (" + object + "tick " + std::to_string(note.tick) + ")";
}

} // namespace tactus::sim
