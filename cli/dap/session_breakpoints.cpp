#include "cli/dap/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace tactus::cli::dap {
namespace {

std::uint32_t small_number(const Request& value, std::uint32_t shift) {
    constexpr std::uint64_t most = std::numeric_limits<std::int32_t>::max();
    return value.number() ? static_cast<std::uint32_t>(std::min(*value.number(), most)) + shift : 0;
}

} // namespace

Json Session::set_breakpoints(const Request& arguments) {
    std::vector<LineBreakpoint>& own = breakpoints_[path_of(arguments["source"])];
    own.clear();
    for (const Request& each : arguments["breakpoints"].items()) {
        own.push_back({++last_id_, small_number(each["line"], line_shift_), small_number(each["column"], column_shift_),
                       each["condition"].text(), each["logMessage"].text()});
    }
    const std::map<int, Json> placed = place_breakpoints();
    Json list = Json::array();
    for (const LineBreakpoint& each : own) {
        list.push(placed.at(each.id));
    }
    return Json::object().add("breakpoints", list);
}

Json Session::breakpoint_locations(const Request& arguments) const {
    const std::uint32_t first = small_number(arguments["line"], line_shift_);
    const std::uint32_t last = std::max(first, small_number(arguments["endLine"], line_shift_));
    std::set<std::pair<std::uint32_t, std::uint32_t>> found;
    for (const CodePlace place : debugger_->map().statements_in(path_of(arguments["source"]))) {
        if (const MappedStatement& statement = debugger_->map().at(place);
            statement.line.line >= first && statement.line.line <= last) {
            found.emplace(statement.line.line, statement.column);
        }
    }
    Json list = Json::array();
    for (const auto& [line, column] : found) {
        list.push(Json::object().add("line", line - line_shift_).add("column", column - column_shift_));
    }
    return Json::object().add("breakpoints", list);
}

Result<std::vector<CodePlace>> Session::places_for(const LineBreakpoint& breakpoint,
                                                   std::span<const CodePlace> statements) {
    const CodeMap& map = debugger_->map();
    const sim::Game& game = debugger_->game();
    if (!map.has_source()) {
        return Error{"this match was not played with these scripts"};
    }
    const auto position = [&](CodePlace place) { return std::pair(map.at(place).line.line, map.at(place).column); };
    const auto next = std::ranges::lower_bound(statements, std::pair(breakpoint.line, breakpoint.column), {}, position);
    if (next == statements.end()) {
        return Error{"no code of this match is here or below"};
    }
    std::vector<CodePlace> places;
    Result<void> condition = Error{};
    for (const CodePlace place : std::ranges::equal_range(statements, position(*next), {}, position)) {
        const std::uint16_t type = game.program.functions[place.function].type;
        if (type != sim::no_index && game.types[type].role == sim::Role::bot) {
            return Error{"a bot thinks outside the match, which has only its inputs; use 'log'"};
        }
        places.push_back(place);
        // Any object may run a fn that has no type, so such a condition is compiled when one does.
        if (!condition) {
            condition = breakpoint.condition.empty() || type == sim::no_index
                            ? Result<void>()
                            : debugger_->evaluator().check(breakpoint.condition, place, type);
        }
    }
    return condition ? Result<std::vector<CodePlace>>(std::move(places)) : condition.error();
}

std::map<int, Json> Session::place_breakpoints() {
    std::vector<Breakpoint> placed;
    std::map<int, Json> answers;
    for (const auto& [file, list] : breakpoints_) {
        const std::vector<CodePlace> statements = debugger_->map().statements_in(file);
        for (const LineBreakpoint& each : list) {
            Result<std::vector<CodePlace>> places = places_for(each, statements);
            Json& json = answers[each.id] =
                Json::object().add("id", each.id).add("verified", static_cast<bool>(places));
            if (!places) {
                json.add("message", places.error().message);
                continue;
            }
            const MappedStatement& statement = debugger_->map().at(places->front());
            json.add("line", statement.line.line - line_shift_);
            if (each.column != 0) {
                json.add("column", statement.column - column_shift_);
            }
            placed.push_back({each.id, std::move(*places), each.condition, each.log});
        }
    }
    debugger_->set_breakpoints(only_runs_ ? std::vector<Breakpoint>() : std::move(placed));
    return answers;
}

Result<Json> Session::data_breakpoint_info(const Request& arguments) {
    const std::string name = arguments["name"].text();
    const std::uint64_t reference = arguments["variablesReference"].number().value_or(0);
    std::optional<Value> value =
        reference != 0 ? scopes_->find(reference, name) : scopes_->find(frame_in(arguments), name);
    if (!value || value->owner.kind == Owner::Kind::nothing) {
        return Json::object()
            .add("dataId", Json())
            .add("description", value ? "only what lasts from tick to tick can be watched"
                                      : fmt::format("'{}' is not a variable or a field here", name));
    }
    const std::string id = fmt::format("{} ({})", value->name, ++last_id_);
    Json info = Json::object().add("dataId", id).add("description", value->name);
    watchable_.emplace(id, std::move(*value));
    return info.add("accessTypes", Json::array().push("write")).add("canPersist", false);
}

Json Session::set_data_breakpoints(const Request& arguments) {
    std::vector<DataBreakpoint> placed;
    Json list = Json::array();
    data_breakpoint_ids_.clear();
    for (const Request& each : arguments["breakpoints"].items()) {
        const auto found = watchable_.find(each["dataId"].text());
        Json json = Json::object().add("id", ++last_id_).add("verified", found != watchable_.end());
        if (found == watchable_.end()) {
            json.add("message", "it is of an earlier match");
        } else {
            placed.push_back({last_id_, found->second, each["condition"].text()});
            data_breakpoint_ids_.push_back(last_id_);
        }
        list.push(json);
    }
    debugger_->set_data_breakpoints(std::move(placed));
    return Json::object().add("breakpoints", list);
}

} // namespace tactus::cli::dap
