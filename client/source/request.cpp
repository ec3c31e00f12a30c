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

} // namespace tactus::client
