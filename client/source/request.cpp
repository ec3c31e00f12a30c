#include "client/source/request.h"

#include "client/source/match_source.h"
#include "client/source/replay_source.h"

namespace tactus::client {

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
