#include "sim/world/report.h"

namespace tactus::sim {

std::string to_string(const Note& note) {
    const std::string place = note.file.empty() ? "" : note.file + ":" + std::to_string(note.line) + ": ";
    const std::string object = note.object.empty() ? "" : note.object + ", ";
    std::string text = place + note.message + " (" + object + "tick " + std::to_string(note.tick) + ")";
    for (std::size_t first = 0, end = 0; first < note.calls.size(); first = end) {
        const Note::Call& call = note.calls[first];
        while (end < note.calls.size() && note.calls[end].function == call.function &&
               note.calls[end].file == call.file && note.calls[end].line == call.line) {
            ++end;
        }
        text += "; in " + call.function + ", called at " + call.file + ":" + std::to_string(call.line);
        text += end - first > 1 ? " (" + std::to_string(end - first) + " times)" : "";
    }
    return text;
}

void Report::clear() {
    events.clear();
    faults.clear();
    logs.clear();
    events_dropped = 0;
    faults_dropped = 0;
    logs_dropped = 0;
    wants_save = false;
    was_heavy = false;
    erased = {};
}

void Report::log_what_was_dropped(std::uint64_t tick) {
    std::string message;
    const auto mention = [&message](std::uint64_t dropped, std::size_t limit, const char* what) {
        if (dropped != 0) {
            message += (message.empty() ? "dropped " : "; dropped ") + std::to_string(dropped) + " of " +
                       std::to_string(limit + dropped) + " " + what + ", as a tick keeps " + std::to_string(limit);
        }
    };
    mention(logs_dropped, max_notes, "log lines");
    mention(faults_dropped, max_notes, "faults");
    mention(events_dropped, max_events, "sounds, effects, shakes and flashes");
    if (!message.empty()) {
        logs.push_back({.message = std::move(message), .tick = tick});
    }
}

} // namespace tactus::sim
