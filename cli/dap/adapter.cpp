#include "cli/dap/adapter.h"

#include "cli/common/message_stream.h"
#include "cli/dap/session.h"

namespace tactus::cli {

Result<Outcome> serve_debug_adapter() {
    using namespace std::chrono_literals;
    MessageInput input;
    dap::Session session(write_message);
    while (!session.has_ended() && !input.has_ended()) {
        bool is_busy = session.advance();
        for (const auto until = std::chrono::steady_clock::now() + 10ms;
             is_busy && std::chrono::steady_clock::now() < until;) {
            is_busy = session.advance();
        }
        if (const std::optional<std::string> body = input.read(is_busy ? 0ms : session.is_moving() ? 15ms : 1000ms)) {
            session.receive(*body);
        }
    }
    return input.failure() ? Result<Outcome>(*input.failure()) : Outcome();
}

} // namespace tactus::cli
