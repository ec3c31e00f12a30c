#pragma once

#include "cli/dap/request.h"
#include "cli/dap/scopes.h"

namespace tactus::cli::dap {

/// One editor's conversation with a Debugger. A match is one thread.
class Session {
public:
    /// `send` gets the body of each message.
    explicit Session(std::function<void(std::string_view)> send) : send_(std::move(send)) {}

    void receive(std::string_view body);
    /// Plays a little, if the match is moving. False if there is nothing to do for now.
    bool advance();
    bool is_moving() const { return is_moving_; }
    bool has_ended() const { return has_ended_; }

private:
    struct LineBreakpoint {
        int id = 0;
        std::uint32_t line = 0;
        std::uint32_t column = 0;
        std::string condition;
        std::string log;
    };

    // session.cpp
    Result<Json> answer(const std::string& command, const Request& arguments);
    Json initialize(const Request& arguments);
    Result<Json> open_match(const Request& arguments, bool is_attaching);
    void begin();
    Result<Json> move(Debugger::Motion motion);
    void follow_successor();
    void announce_stop();
    void flush_output();
    void print(const std::string& text, const char* category);
    /// While a request is being answered, events wait for its response.
    void notify(const char* event, const Json& body = Json::object());
    void send(const char* type, Json message);

    // session_breakpoints.cpp
    Json set_breakpoints(const Request& arguments);
    Json breakpoint_locations(const Request& arguments) const;
    /// Hands the breakpoints to the debugger, and gives the protocol's Breakpoints by id.
    std::map<int, Json> place_breakpoints();
    Result<std::vector<CodePlace>> places_for(const LineBreakpoint& breakpoint, std::span<const CodePlace> statements);
    Result<Json> data_breakpoint_info(const Request& arguments);
    Json set_data_breakpoints(const Request& arguments);

    // session_inspection.cpp
    Result<Json> inspect(const std::string& command, const Request& arguments);
    Json stack_trace(const Request& arguments) const;
    Result<Json> evaluate(const Request& arguments);
    Json source_of(std::uint32_t file) const;
    /// The file that a Source means.
    std::string path_of(const Request& source) const;
    /// The innermost, if the arguments name none.
    const Frame& frame_in(const Request& arguments) const;

    std::function<void(std::string_view)> send_;
    std::uint64_t messages_sent_ = 0;
    std::optional<std::vector<Json>> held_events_;
    std::uint32_t line_shift_ = 0; ///< 1 if the editor counts from 0.
    std::uint32_t column_shift_ = 0;

    std::unique_ptr<Debugger> debugger_;
    std::optional<Scopes> scopes_; ///< While it is stopped.
    std::optional<std::uint64_t> entry_tick_;
    bool stops_on_entry_ = false;
    bool only_runs_ = false;
    bool stops_on_faults_ = true;
    bool is_moving_ = false;
    bool has_ended_ = false;

    std::map<std::string, std::vector<LineBreakpoint>> breakpoints_; ///< By file.
    std::map<std::string, Value> watchable_;                         ///< By the protocol's `dataId`.
    std::vector<int> data_breakpoint_ids_;
    int last_id_ = 0;
};

} // namespace tactus::cli::dap
