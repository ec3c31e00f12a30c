#include "client/source/request.h"

#include "client/source/match_source.h"
#include "client/source/replay_source.h"

namespace tactus::client {

Error to_error(const content::Diagnostics& diagnostics) {
    const std::string text = diagnostics.text();
    return {text.substr(0, text.find_last_not_of('\n') + 1)};
}

Result<std::unique_ptr<Source>> open_source(const Request& request) {
    return request.kind == Request::Kind::replay ? ReplaySource::open(request) : MatchSource::open(request);
}

Result<std::unique_ptr<Source>> open_source_or_forgo_save(Request& request) {
    Result<std::unique_ptr<Source>> source = open_source(request);
    const bool is_on_this_machine = request.kind == Request::Kind::play || request.kind == Request::Kind::host;
    if (source || !is_on_this_machine || (request.save && request.save->empty())) {
        return source;
    }
    Request unsaved = request;
    unsaved.save.emplace();
    Result<std::unique_ptr<Source>> other = open_source(unsaved);
    if (other) {
        request = unsaved;
        request.save_problem = source.error().message;
    }
    return other;
}

} // namespace tactus::client
