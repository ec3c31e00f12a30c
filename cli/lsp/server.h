#pragma once

#include "cli/common/command.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tactus::cli::lsp {

/// The Language Server Protocol, between whole messages.
class Server {
public:
    explicit Server(std::function<void(std::string_view body)> send);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Answers a request at once. An edit is only noted, so that a burst of them is checked once.
    void receive(const std::string& body);
    bool has_unchecked_edits() const;
    void publish_problems();
    /// For when the editor has been quiet for a quarter of a second.
    void rest();

    bool has_exited() const;
    bool was_shut_down() const;

private:
    class Session;
    std::unique_ptr<Session> session_;
};

/// `tactus lsp`: serves an editor on standard input and output.
Result<Outcome> serve();

} // namespace tactus::cli::lsp
