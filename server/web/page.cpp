#include "server/web/page.h"

#include "content/pack/pack.h"
#include "os/files.h"
#include "os/process.h"

#define ZLIB_CONST
#include <zlib.h>

namespace tactus::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* page_index = "/index.html";

std::string gzip(const std::string& bytes) {
    constexpr int gzip_window = 15 + 16;
    constexpr int memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, memory_level, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
        throw std::bad_alloc();
    }
    std::string packed(bytes.size(), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = stream.avail_out = static_cast<uInt>(bytes.size());
    packed.resize(deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0);
    deflateEnd(&stream);
    packed.shrink_to_fit();
    return packed;
}

PageFile page_file(const fs::path& path, std::string bytes) {
    static const std::map<std::string, std::string> compressible{{".html", "text/html; charset=utf-8"},
                                                                 {".js", "text/javascript; charset=utf-8"},
                                                                 {".json", "application/json"},
                                                                 {".txt", "text/plain; charset=utf-8"},
                                                                 {".wasm", "application/wasm"}};
    const auto type = compressible.find(path.extension().string());
    if (type == compressible.end()) {
        return {path.extension() == ".png" ? "image/png" : "application/octet-stream", std::move(bytes)};
    }
    PageFile file{type->second, std::move(bytes)};
    file.gzipped = gzip(file.bytes);
    return file;
}

Result<Page> export_into(const fs::path& folder, const std::string& game) {
    const fs::path tool = os::program_path().parent_path() / "tactus";
    const Result<std::unique_ptr<os::ChildProcess>> child = os::ChildProcess::start(
        {tool.string(), "export", "--target", "web", "--private", "omit", "-o", folder.string(), "--", game},
        os::ChildProcess::Output::hidden);
    if (!child) {
        return Error{"it needs " + tool.string() + ": " + child.error().message};
    }
    if (!(*child)->finish()) {
        return Error{"`tactus export` failed, for the reason above"};
    }
    Page page;
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const fs::path& path = entry->path();
        if (entry->is_regular_file(failure) && !path.filename().string().starts_with('.')) {
            Result<std::string> bytes = os::read_file_contents(path, content::max_pack_bytes);
            if (!bytes) {
                return Error{path.string() + ": " + bytes.error().message};
            }
            page["/" + path.lexically_relative(folder).generic_string()] = page_file(path, std::move(bytes).value());
        }
    }
    if (failure) {
        return Error{folder.string() + ": " + failure.message()};
    }
    return page;
}

} // namespace

Result<Page> export_page(const std::string& game) {
    std::error_code failure;
    fs::path folder = fs::temp_directory_path(failure);
    folder /= "tactus-page-" + content::to_hex(net::random_key()).substr(0, 16);
    if (!failure && fs::create_directory(folder, failure)) {
        fs::permissions(folder, fs::perms::owner_all, failure);
    }
    if (failure) {
        return Error{"there is no temporary folder to export it into: " + failure.message()};
    }
    Result<Page> page = export_into(folder / "page", game);
    fs::remove_all(folder, failure);
    return page;
}

void name_server(Page& page, std::uint16_t port, const net::Key& key, bool needs_password) {
    constexpr std::string_view opening = R"(<script id="server" type="application/json">)";
    const auto index = page.find(page_index);
    if (index == page.end()) {
        return;
    }
    std::string text = index->second.bytes;
    if (const std::size_t found = text.find(opening); found != std::string::npos) {
        const std::size_t start = found + opening.size();
        text.replace(start, text.find('<', start) - start,
                     R"({"server":":)" + std::to_string(port) + R"(","socket":".","key":")" + content::to_hex(key) +
                         (needs_password ? R"(","password":""})" : R"("})"));
        index->second = page_file(page_index, std::move(text));
    }
}

PageReply refusal(const std::string& status, const std::string& reason) {
    return {"HTTP/1.1 " + status + "\r\nContent-Type: text/plain\r\nConnection: close\r\nContent-Length: " +
            std::to_string(reason.size() + 1) + "\r\n\r\n" + reason + '\n'};
}

PageReply reply_from(const Page& page, const HttpRequest& request) {
    if (request.method != "GET" && request.method != "HEAD") {
        return refusal("501 Not Implemented", "expected GET or HEAD");
    }
    const auto found = page.find(request.path == "/" ? page_index : request.path);
    if (found == page.end()) {
        return refusal("404 Not Found", page.empty() ? "this server has no page" : "there is no such file");
    }
    const auto& [path, file] = *found;
    const bool is_gzipped = !file.gzipped.empty() && request.lists("accept-encoding", "gzip");
    const std::string& body = is_gzipped ? file.gzipped : file.bytes;
    const bool has_digest = path.starts_with("/engine-") || path.starts_with("/game-") || path.starts_with("/icon-");
    return {.head = "HTTP/1.1 200 OK\r\nContent-Type: " + file.type + "\r\nContent-Length: " +
                    std::to_string(body.size()) + (is_gzipped ? "\r\nContent-Encoding: gzip" : "") +
                    "\r\nCache-Control: " + (has_digest ? "max-age=31536000, immutable" : "no-cache") +
                    (request.keeps_alive ? "" : "\r\nConnection: close") +
                    "\r\nVary: Accept-Encoding\r\nX-Content-Type-Options: nosniff\r\n\r\n",
            .body = request.method == "GET" ? body : std::string_view(),
            .keeps_alive = request.keeps_alive};
}

} // namespace tactus::server
