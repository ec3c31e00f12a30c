#include "cli/dap/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tactus::cli::dap {
namespace {

constexpr int thread_id = 1;

constexpr std::array<std::pair<std::string_view, Debugger::Motion>, 6> motions = {{
    {"continue", Debugger::Motion::run},
    {"stepIn", Debugger::Motion::step_in},
    {"next", Debugger::Motion::step_over},
    {"stepOut", Debugger::Motion::step_out},
    {"reverseContinue", Debugger::Motion::run_back},
    {"stepBack", Debugger::Motion::step_back},
}};

/// By Cause::Kind.
constexpr std::array<const char*, 8> stop_reasons = {"entry",           "pause",     "step",  "breakpoint",
                                                     "data breakpoint", "exception", "start", "end"};

Result<Debuggee> launch_as_asked(const Request& arguments) {
    for (const char* key : {"seed", "ticks", "tick"}) {
        if (arguments[key].exists() && !arguments[key].number()) {
            return Error{fmt::format("'{}' must be a whole number, from 0 up", key)};
        }
    }
    LaunchOptions options{.program = arguments["program"].text(),
                          .game = arguments["game"].text(),
                          .inputs = arguments["inputs"].text(),
                          .level = arguments["level"].text(),
                          .seed = arguments["seed"].number(),
                          .ticks = arguments["ticks"].number()};
    if (const Request bots = arguments["bots"]; bots.exists()) {
        options.bots = bots.number() ? std::to_string(*bots.number()) : bots.text();
    }
    if (options.program.empty()) {
        return Error{"'program' must be the path of a game, a scenario or a replay"};
    }
    return launch(options);
}

} // namespace

void Session::receive(std::string_view body) {
    const Result<Request> request = Request::parse(body);
    if (!request) {
        print(request.error().message, "stderr");
        return;
    }
    if ((*request)["type"].text() != "request") {
        return;
    }
    const std::string command = (*request)["command"].text();
    held_events_.emplace();
    const Result<Json> result = answer(command, (*request)["arguments"]);
    Json response = Json::object().add("request_seq", (*request)["seq"].number().value_or(0)).add("command", command);
    response.add("success", static_cast<bool>(result));
    if (result) {
        response.add("body", *result);
    } else {
        response.add("message", result.error().message).add("body", Json::object());
    }
    send("response", std::move(response));
    const std::optional<std::vector<Json>> events = std::exchange(held_events_, std::nullopt);
    for (const Json& event : *events) {
        send("event", event);
    }
}

Result<Json> Session::answer(const std::string& command, const Request& arguments) {
    if (command == "initialize") {
        return initialize(arguments);
    }
    if (command == "launch" || command == "attach") {
        return open_match(arguments, command == "attach");
    }
    if (command == "disconnect") {
        has_ended_ = true;
        return Json::object();
    }
    if (command == "threads") {
        const std::string name = scopes_ ? fmt::format("tick {}", debugger_->stop().world.tick) : "the match";
        return Json::object().add("threads", Json::array().push(Json::object().add("id", thread_id).add("name", name)));
    }
    if (command == "setExceptionBreakpoints") {
        stops_on_faults_ = std::ranges::any_of(arguments["filters"].items(),
                                               [](const Request& filter) { return filter.text() == "faults"; });
        return Json::object();
    }
    if (!debugger_) {
        return Error{fmt::format("'{}' needs a match; launch one, or attach to one", command)};
    }
    if (command == "setBreakpoints") {
        return set_breakpoints(arguments);
    }
    if (command == "breakpointLocations") {
        return breakpoint_locations(arguments);
    }
    if (command == "setDataBreakpoints") {
        return set_data_breakpoints(arguments);
    }
    if (command == "configurationDone") {
        begin();
        return Json::object();
    }
    if (command == "pause") {
        if (is_moving_) {
            debugger_->pause();
            announce_stop();
        }
        return Json::object();
    }
    const auto motion = std::ranges::find_if(motions, [&](const auto& each) { return each.first == command; });
    return motion != motions.end() ? move(motion->second) : inspect(command, arguments);
}

Json Session::initialize(const Request& arguments) {
    line_shift_ = arguments["linesStartAt1"].is_false() ? 1 : 0;
    column_shift_ = arguments["columnsStartAt1"].is_false() ? 1 : 0;
    Json capabilities = Json::object();
    for (const char* name : {"supportsConfigurationDoneRequest", "supportsConditionalBreakpoints", "supportsLogPoints",
                             "supportsBreakpointLocationsRequest", "supportsDataBreakpoints", "supportsStepBack",
                             "supportsEvaluateForHovers"}) {
        capabilities.add(name, true);
    }
    const Json faults = Json::object().add("filter", "faults").add("label", "Script faults").add("default", true);
    return capabilities.add("exceptionBreakpointFilters", Json::array().push(faults));
}

Result<Json> Session::open_match(const Request& arguments, bool is_attaching) {
    if (debugger_) {
        return Error{"this session has a match already"};
    }
    Result<Debuggee> debuggee = is_attaching ? attach(arguments["game"].text()) : launch_as_asked(arguments);
    if (!debuggee) {
        return debuggee.error();
    }
    debugger_ = std::make_unique<Debugger>(std::move(*debuggee));
    only_runs_ = arguments["noDebug"].is_true();
    entry_tick_ = only_runs_ ? std::nullopt : arguments["tick"].number();
    stops_on_entry_ = !only_runs_ && (entry_tick_ || arguments["stopOnEntry"].is_true());
    flush_output();
    notify("initialized"); // Only now can a breakpoint be placed.
    return Json::object();
}

void Session::begin() {
    if (is_moving_ || scopes_) {
        return;
    }
    if (entry_tick_) {
        debugger_->go_to(*entry_tick_);
    }
    if (stops_on_entry_) {
        announce_stop();
        return;
    }
    debugger_->start(Debugger::Motion::run);
    is_moving_ = true;
}

Result<Json> Session::move(Debugger::Motion motion) {
    if (!scopes_) {
        return Error{"the match is not stopped"};
    }
    scopes_.reset();
    if (motion == Debugger::Motion::run && debugger_->stop().cause.kind == Cause::Kind::end) {
        notify("terminated");
    } else {
        debugger_->start(motion);
        is_moving_ = true;
    }
    return Json::object().add("allThreadsContinued", true);
}

bool Session::advance() {
    if (!is_moving_) {
        return false;
    }
    debugger_->set_stops_on_faults(stops_on_faults_ && !only_runs_);
    const Debugger::Progress progress = debugger_->advance();
    flush_output();
    if (progress == Debugger::Progress::replaced) {
        follow_successor();
    } else if (progress == Debugger::Progress::stopped) {
        announce_stop();
    }
    return is_moving_ && progress != Debugger::Progress::waiting;
}

void Session::follow_successor() {
    watchable_.clear();
    debugger_ = std::make_unique<Debugger>(debugger_->source().successor());
    print(fmt::format("The window has reloaded or rewound its match. The past now begins at tick {}.",
                      debugger_->stop().world.tick),
          "console");
    for (const int id : std::exchange(data_breakpoint_ids_, {})) {
        const Json breakpoint =
            Json::object().add("id", id).add("verified", false).add("message", "it is of an earlier match");
        notify("breakpoint", Json::object().add("reason", "changed").add("breakpoint", breakpoint));
    }
    for (const auto& [id, breakpoint] : place_breakpoints()) {
        notify("breakpoint", Json::object().add("reason", "changed").add("breakpoint", breakpoint));
    }
    debugger_->start(Debugger::Motion::run);
}

void Session::announce_stop() {
    const Stop& stop = debugger_->stop();
    const Cause& cause = stop.cause;
    const bool has_failed = cause.kind == Cause::Kind::end && debugger_->source().failure;
    is_moving_ = false;
    flush_output();
    if (!cause.text.empty()) {
        print(cause.text, has_failed || cause.kind == Cause::Kind::fault ? "stderr" : "console");
    }
    if (only_runs_ && cause.kind == Cause::Kind::end) {
        notify("exited", Json::object().add("exitCode", has_failed ? 1 : 0));
        notify("terminated");
        return;
    }
    scopes_.emplace(*debugger_);
    debugger_->source().show(stop.world.tick);
    Json body =
        Json::object().add("reason", has_failed ? "exception" : stop_reasons[static_cast<std::size_t>(cause.kind)]);
    body.add("threadId", thread_id)
        .add("allThreadsStopped", true)
        .add("hitBreakpointIds", Json::array(cause.breakpoints));
    if (!cause.text.empty()) {
        body.add("description", cause.text.substr(0, cause.text.find('\n'))).add("text", cause.text);
    }
    notify("stopped", body);
}

void Session::flush_output() {
    for (const std::string& note : std::exchange(debugger_->source().notes, {})) {
        print(note, "console");
    }
    for (const std::string& line : debugger_->take_output()) {
        print(line, "stdout");
    }
}

void Session::print(const std::string& text, const char* category) {
    notify("output", Json::object().add("category", category).add("output", text + '\n'));
}

void Session::notify(const char* event, const Json& body) {
    Json message = Json::object().add("event", event).add("body", body);
    if (held_events_) {
        held_events_->push_back(std::move(message));
    } else {
        send("event", std::move(message));
    }
}

void Session::send(const char* type, Json message) {
    send_(message.add("type", type).add("seq", ++messages_sent_).text());
}

} // namespace tactus::cli::dap
