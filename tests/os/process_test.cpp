#include "os/files.h"
#include "os/folders.h"
#include "os/local_socket.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/streams.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace tactus::os {
namespace {

using namespace std::chrono_literals;

void signal_twice(int first, std::chrono::milliseconds pause, int second) {
    std::signal(SIGHUP, SIG_DFL); // The tests may run under nohup.
    catch_stop_signals();
    std::raise(first);
    std::this_thread::sleep_for(pause);
    std::raise(second);
    std::_Exit(is_stop_requested() ? 0 : 1);
}

TEST(Signals, TwoTogetherAreOneRequest) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        EXPECT_EXIT(signal_twice(signal, 0ms, signal), testing::ExitedWithCode(0), "");
    }
}

TEST(Signals, OnlyTheSameOneLaterEndsTheProcess) {
    EXPECT_EXIT(signal_twice(SIGTERM, 510ms, SIGTERM), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EXIT(signal_twice(SIGTERM, 510ms, SIGHUP), testing::ExitedWithCode(0), "");
}

TEST(Streams, AReaderThatHasStalledHoldsNobodyUp) {
    const auto fill_pipe = [] {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0 || dup2(ends[1], STDOUT_FILENO) < 0) {
            std::_Exit(2);
        }
        std::size_t total = 0;
        while (const std::size_t count = write_some(Stream::output, std::string(mebibyte, 'x'), 1ms)) {
            total += count;
        }
        std::_Exit(total > 0 ? 0 : 1);
    };
    EXPECT_EXIT(fill_pipe(), testing::ExitedWithCode(0), "");
}

TEST(Folders, ARelativeVariableIsIgnored) {
    const auto look = [] {
        setenv("HOME", "/home/a", 1);
        setenv("XDG_STATE_HOME", "relative", 1);
        setenv("XDG_CACHE_HOME", "/cache", 1);
        std::_Exit(state_path("x") == "/home/a/.local/state/tactus/x" && cache_path("x") == "/cache/tactus/x" ? 0 : 1);
    };
    EXPECT_EXIT(look(), testing::ExitedWithCode(0), "");
}

TEST(Process, AChildReadsWhatItIsGiven) {
    const test::TempDir folder;
    const std::string file = (folder.path() / "out").string();
    const std::unique_ptr<ChildProcess> child = ChildProcess::start({"sh", "-c", "cat > \"$0\"", file}).value();
    EXPECT_TRUE(child->write(std::as_bytes(std::span("hi", 2))));
    EXPECT_TRUE(child->finish());
    EXPECT_EQ(read_file_contents(file, mebibyte).value(), "hi");
    EXPECT_FALSE(ChildProcess::start({"false"}).value()->finish());
    EXPECT_FALSE(ChildProcess::start({file + "-missing"}));
    EXPECT_EQ(program_path().filename(), "os_tests");
}

TEST(LocalSocket, AnswersALineAndHasOneListener) {
    const test::TempDir folder;
    const std::filesystem::path path = folder.path() / "s";
    std::unique_ptr<LocalListener> listener = LocalListener::open(path).value();
    {
        const std::jthread serving(
            [&] { listener->serve_one(60s, [](const std::string& line) { return line + "!"; }); });
        EXPECT_EQ(ask_local(path, "hi").value(), "hi!");
    }
    EXPECT_FALSE(LocalListener::open(path));
    listener.reset();
    EXPECT_FALSE(ask_local(path, "hi"));
}

} // namespace
} // namespace tactus::os
