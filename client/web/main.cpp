#include "client/app/scenes/replay_scene.h"
#include "client/player/player.h"
#include "client/source/online.h"
#include "content/pack/pack.h"
#include "net/protocol/room_code.h"
#include "os/files.h"

#include <cstdint>
#include <string>
#include <utility>

// What the page calls: see page/main.js. It has the loop, so there is no main(). A text lasts until the next call.

namespace {

using namespace tactus;
using namespace tactus::client;

enum class FrameState : std::uint8_t { playing, watching, ended };

/// It lasts as long as the page, and the page calls nothing but game_report_crash() unless game_open() has worked.
MainLoop* page_loop = nullptr;

const char* text_for_page(std::string text) {
    static std::string last;
    last = std::move(text);
    return last.c_str();
}

} // namespace

extern "C" {

/// Joins `server`, unless that is empty. A `wish` is "host", "quick" or a room's code. Gives why it failed, or no text.
[[gnu::used]] const char* game_open(const char* pack_path, const char* server, const char* key, const char* room,
                                    const char* ticket, const char* password, const char* name, const char* wish,
                                    const char* page) {
    const Result<std::vector<std::uint8_t>> pack = os::read_file(pack_path, content::max_pack_bytes);
    const Result<GamePtr> game = pack ? adopt_game(*pack) : pack.error();
    if (!game) {
        return text_for_page(game.error().message);
    }
    Options options;
    GameLoader loader{.own_game = *game, .page = page};
    if (*name != '\0') {
        options.name = name;
    }
    if (*server != '\0') {
        const Result<net::Address> address = net::parse_address(server);
        if (!address || (*key != '\0' && !net::parse_key(key))) {
            return text_for_page(address ? "the key in its link is not whole" : address.error().message);
        }
        options.request = Request{.kind = Request::Kind::join,
                                  .address = *address,
                                  .password = password,
                                  .room = room,
                                  .ticket = ticket,
                                  .server_key = net::parse_key(key)};
        loader.home_server = net::GameServer{*address, net::parse_key(key)};
    }
    if (const std::string_view wanted = wish; !wanted.empty()) {
        OnlineFlags flags{.hosts = wanted == "host", .matches_quickly = wanted == "quick"};
        if (!flags.asks_for_room()) {
            flags.invitation = net::read_room_code(wanted).value_or(""); // Not a link, to a server that the page hides.
        }
        options.request = Request{.password = password, .ticket = ticket};
        if (!flags.apply_to(*options.request)) {
            return text_for_page("the code in its link is not whole");
        }
    }
    page_loop = new MainLoop(std::move(options), {.loader = loader});
    return text_for_page(page_loop->failure());
}

[[gnu::used]] FrameState game_frame() {
    if (!page_loop->frame()) {
        return FrameState::ended;
    }
    const bool shows_replay = dynamic_cast<ReplayScene*>(page_loop->app()->director().scene().get()) != nullptr;
    return shows_replay ? FrameState::watching : FrameState::playing;
}

[[gnu::used]] const char* game_failure() {
    return page_loop->failure().c_str();
}

/// For events that cannot wait for the next frame.
[[gnu::used]] void game_take_events() {
    page_loop->app()->update(0);
}

/// Waits at `tick`, unless that is negative. Gives why it failed, or no text.
[[gnu::used]] const char* game_watch(const char* path, int tick) {
    Request request{.kind = Request::Kind::replay, .path = path};
    if (tick >= 0) {
        request.tick = tick;
    }
    const Result<void> opened = page_loop->app()->open(std::move(request));
    return text_for_page(opened ? "" : opened.error().message);
}

/// Offers it as a download.
[[gnu::used]] void game_report_crash(const char* cause) {
    if (page_loop != nullptr) {
        page_loop->report_crash(cause);
    }
}

} // extern "C"
