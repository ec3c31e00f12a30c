#include "cli/common/json.h"
#include "cli/export/shipment.h"
#include "content/pack/pack.h"
#include "content/save/save_upgrade.h"
#include "net/transport/udp.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <system_error>

// Every file that the page loads has a digest in its path. So no cache can mix two exports, or keep an old one.

namespace tactus::cli {
namespace {

using Blanks = std::map<std::string, std::string, std::less<>>;
using Escapes = std::map<char, std::string_view>;

std::string short_digest(std::span<const std::uint8_t> bytes) {
    return content::to_hex(content::digest_of(bytes)).substr(0, 12);
}

std::string short_digest(std::span<const ExportFile> files) {
    std::vector<std::uint8_t> listing;
    for (const ExportFile& file : files) {
        const std::string line = short_digest(file.bytes) + file.name + '\n';
        listing.insert(listing.end(), line.begin(), line.end());
    }
    return short_digest(listing);
}

ExportFile digest_named(std::string_view stem, std::string_view extension, std::vector<std::uint8_t> bytes) {
    std::string name = fmt::format("{}-{}.{}", stem, short_digest(bytes), extension);
    return {std::move(name), std::move(bytes)};
}

std::string with_escapes(std::string_view text, const Escapes& escapes) {
    std::string result;
    for (const char character : text) {
        const auto escape = escapes.find(character);
        result += escape != escapes.end() ? escape->second : std::string_view(&character, 1);
    }
    return result;
}

std::string as_html(std::string_view text) {
    return with_escapes(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

/// A file of the player, with each `{{name}}` filled in. What is filled in is not looked at again.
Result<ExportFile> filled_in(const Shipment& shipment, const std::string& name, const Blanks& blanks) {
    const Result<std::vector<std::uint8_t>> bytes = shipment.read_player_file(name);
    if (!bytes) {
        return bytes.error();
    }
    std::string text(bytes->begin(), bytes->end());
    for (std::size_t at = text.find("{{"); at != std::string::npos; at = text.find("{{", at)) {
        const std::size_t length = text.find("}}", at) - at;
        if (const auto blank = blanks.find(text.substr(at + 2, length - 2)); blank != blanks.end()) {
            text.replace(at, length + 2, blank->second);
            at += blank->second.size();
        } else {
            at += 2;
        }
    }
    return text_file(name, text);
}

/// By their names in the player's folder `engine`.
Result<std::vector<ExportFile>> read_engine(const Shipment& shipment) {
    const std::filesystem::path folder = shipment.player_folder / "engine";
    std::vector<ExportFile> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::filesystem::path& path = entry->path();
        if (path.extension() == ".js" || path.extension() == ".wasm") {
            Result<std::vector<std::uint8_t>> bytes = shipment.read_player_file("engine/" + path.filename().string());
            if (!bytes) {
                return bytes.error();
            }
            files.push_back({path.filename().string(), std::move(*bytes)});
        }
    }
    if (error) {
        return Error{fmt::format("{}: cannot read the web player: {}", folder.string(), error.message())};
    }
    std::ranges::sort(files, {}, &ExportFile::name);
    return files;
}

/// What names the game's storage in a browser.
Json storage_ids(const Shipment& shipment) {
    const std::string& id = shipment.identity.id;
    Json ids = Json::array();
    for (const std::string& name : id.empty() ? content::names_of_game(shipment.game) : std::vector{id}) {
        ids.push(name);
    }
    return ids;
}

} // namespace

Result<std::vector<ExportFile>> web_files(const Shipment& shipment) {
    Result<std::vector<ExportFile>> engine = read_engine(shipment);
    if (!engine) {
        return engine.error();
    }
    std::vector<ExportFile> files = std::move(*engine);
    const auto wasm = std::ranges::find(files, "tactus-player.wasm", &ExportFile::name);
    if (wasm == files.end()) {
        return Error{shipment.player_folder.string() + ": this web player has no engine/tactus-player.wasm"};
    }
    Json game = Json::object();
    game.add("ids", storage_ids(shipment)).add("wasmBytes", std::uint64_t{wasm->bytes.size()});
    Json sockets = Json::object();
    for (const content::Online::Server& server : shipment.identity.online.servers) {
        if (const Result<net::Address> address = net::parse_address(server.address);
            address && !server.socket.empty()) {
            sockets.add(net::to_string({address->host, server.web_port}), server.socket);
        }
    }
    game.add("sockets", sockets);
    const std::string engine_folder = "engine-" + short_digest(files);
    for (ExportFile& file : files) {
        file.name = engine_folder + '/' + file.name;
    }
    files.push_back(digest_named("game", "tpk", shipment.pack));
    game.add("pack", files.back().name).add("packBytes", std::uint64_t{shipment.pack.size()});

    Json icons = Json::array();
    for (const std::int32_t side : {512, 192}) {
        files.push_back(digest_named(fmt::format("icon-{}", side), "png", shipment.icon_png(side)));
        icons.push(Json::object()
                       .add("src", files.back().name)
                       .add("sizes", fmt::format("{0}x{0}", side))
                       .add("type", "image/png"));
    }
    const std::string& name = shipment.game.logic.name;
    Result<ExportFile> page = filled_in(shipment, "index.html",
                                        {{"name", as_html(name)},
                                         {"author", as_html(shipment.identity.author)},
                                         {"icon", files.back().name},
                                         {"engine", engine_folder},
                                         {"server", with_escapes(shipment.server, {{'<', "\\u003c"}})},
                                         {"game", with_escapes(game.text(), {{'<', "\\u003c"}})}});
    if (!page) {
        return page.error();
    }
    Json kept = Json::array();
    for (const ExportFile& file : files) {
        kept.push(file.name);
    }
    files.push_back(std::move(*page));
    files.push_back(text_file("manifest.json", Json::object()
                                                   .add("name", name)
                                                   .add("start_url", "index.html")
                                                   .add("display", "fullscreen")
                                                   .add("background_color", "#000000")
                                                   .add("theme_color", "#000000")
                                                   .add("icons", icons)
                                                   .text()));
    Result<ExportFile> worker =
        filled_in(shipment, "service-worker.js",
                  {{"kept", Json::object().add("version", short_digest(files)).add("files", kept).text()}});
    if (!worker) {
        return worker.error();
    }
    files.push_back(std::move(*worker));
    return files;
}

} // namespace tactus::cli
