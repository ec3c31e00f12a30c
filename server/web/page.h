#pragma once

#include "base/result.h"
#include "net/protocol/keys.h"
#include "server/web/http_request.h"

#include <map>

namespace tactus::server {

struct PageFile {
    std::string type;
    std::string bytes;
    std::string gzipped; ///< Empty if that would save little.
};

/// A game's web export, in memory, by each file's path from "/". No request reaches the disk.
using Page = std::map<std::string, PageFile>;

/// Has `tactus export`, which is beside this program, make it. That prints any problem on standard error.
Result<Page> export_page(const std::string& game);

/// Makes the page join the host that it came from.
void name_server(Page& page, std::uint16_t port, const net::Key& key, bool needs_password);

struct PageReply {
    std::string head;
    std::string_view body; ///< In the page.
    bool keeps_alive = false;
};

PageReply reply_from(const Page& page, const HttpRequest& request);

/// With a `status` such as "404 Not Found", after which the connection ends.
PageReply refusal(const std::string& status, const std::string& reason);

} // namespace tactus::server
