#include "base/parse_number.h"
#include "base/trim.h"
#include "cli/dap/session.h"
#include "sim/canonical/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace tactus::cli::dap {

Result<Json> Session::inspect(const std::string& command, const Request& arguments) {
    if (command == "source") {
        const auto& files = debugger_->map().files();
        const std::uint64_t reference = arguments["sourceReference"].number().value_or(0);
        if (reference == 0 || reference > files.size()) {
            return Error{"the scripts that this match was played with are not here"};
        }
        return Json::object().add("content", files[static_cast<std::size_t>(reference - 1)].text);
    }
    if (command != "stackTrace" && command != "scopes" && command != "variables" && command != "evaluate" &&
        command != "dataBreakpointInfo") {
        return Error{fmt::format("tactus dap has no '{}' request", command)};
    }
    if (!scopes_) {
        return Error{"the match is not stopped"};
    }
    if (command == "stackTrace") {
        return stack_trace(arguments);
    }
    if (command == "scopes") {
        return Json::object().add("scopes", scopes_->scopes_of(frame_in(arguments)));
    }
    if (command != "variables") {
        return command == "evaluate" ? evaluate(arguments) : data_breakpoint_info(arguments);
    }
    constexpr std::uint64_t all = std::numeric_limits<std::uint32_t>::max();
    const std::uint64_t count = arguments["count"].number().value_or(0);
    const bool wants_no_elements = arguments["filter"].text() == "named";
    const Result<Json> list =
        scopes_->variables(arguments["variablesReference"].number().value_or(0),
                           static_cast<std::uint32_t>(std::min(arguments["start"].number().value_or(0), all)),
                           static_cast<std::uint32_t>(wants_no_elements ? 0
                                                      : count == 0      ? all
                                                                        : std::min(count, all)));
    return list ? Result<Json>(Json::object().add("variables", *list)) : list.error();
}

Json Session::stack_trace(const Request& arguments) const {
    const Stop& stop = debugger_->stop();
    const std::uint64_t first = arguments["startFrame"].number().value_or(0);
    const std::uint64_t levels = arguments["levels"].number().value_or(0);
    Json list = Json::array();
    for (std::uint64_t index = first; index < stop.frames.size() && (levels == 0 || index - first < levels); ++index) {
        const Frame& frame = stop.frames[static_cast<std::size_t>(index)];
        const sim::Object* object = find(stop.world, frame.object);
        Json json = Json::object().add("id", index + 1);
        if (frame.place.function == sim::no_function) {
            list.push(json.add("name", frame.name).add("line", 0).add("column", 0));
            continue;
        }
        json.add("name", object != nullptr
                             ? fmt::format("{} ({})", frame.name, object_label(debugger_->game(), *object))
                             : frame.name);
        json.add("source", source_of(frame.line.file));
        list.push(json.add("line", frame.line.line - line_shift_).add("column", frame.column - column_shift_));
    }
    return Json::object().add("stackFrames", list).add("totalFrames", stop.frames.size());
}

Result<Json> Session::evaluate(const Request& arguments) {
    const std::string text(trimmed(arguments["expression"].text()));
    if (text.starts_with('@') && arguments["context"].text() == "repl") {
        const std::optional<std::uint64_t> tick = parse_number<std::uint64_t>(text.substr(1));
        if (!tick) {
            return Error{"write '@' and a tick to go there, as in @120"};
        }
        debugger_->go_to(*tick);
        announce_stop();
        return Json::object().add("result", debugger_->stop().frames[0].name).add("variablesReference", 0);
    }
    const Stop& stop = debugger_->stop();
    const Frame& frame = frame_in(arguments);
    Result<Evaluator::Answer> result =
        debugger_->evaluator().evaluate(text, {stop.world, frame, stop.hit ? &*stop.hit : nullptr});
    // A plain path works without the scripts too, and through a handle whose type they do not know.
    if (std::optional<Value> value = result ? std::nullopt : scopes_->find(frame, text)) {
        result = Evaluator::Answer{show(*value, stop.world), std::move(value)};
    }
    if (!result) {
        return result.error();
    }
    Json json = Json::object().add("result", result->text);
    if (result->value) {
        scopes_->describe(*result->value, json);
    } else {
        json.add("variablesReference", 0);
    }
    return json;
}

Json Session::source_of(std::uint32_t file) const {
    const std::string& name = debugger_->game().program.files[file];
    Json source = Json::object().add("name", name);
    if (!debugger_->map().has_source()) {
        return source.add("presentationHint", "deemphasize").add("origin", "another version of the game");
    }
    std::error_code error;
    const std::filesystem::path path = std::filesystem::absolute(debugger_->map().files()[file].path, error);
    const bool is_standard_library = file + 1 == debugger_->map().files().size();
    if (is_standard_library || !is_regular_file(path, error)) {
        return source.add("sourceReference", file + 1);
    }
    return source.add("path", path.lexically_normal().string());
}

std::string Session::path_of(const Request& source) const {
    const auto& files = debugger_->map().files();
    const std::uint64_t reference = source["sourceReference"].number().value_or(0);
    return reference != 0 && reference <= files.size() ? files[static_cast<std::size_t>(reference - 1)].path
                                                       : source["path"].text();
}

const Frame& Session::frame_in(const Request& arguments) const {
    const std::vector<Frame>& frames = debugger_->stop().frames;
    const std::uint64_t id = arguments["frameId"].number().value_or(1);
    return id >= 1 && id <= frames.size() ? frames[static_cast<std::size_t>(id - 1)] : frames.front();
}

} // namespace tactus::cli::dap
