#include "server/host/queued_stream.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace tactus::server {
namespace {

constexpr std::chrono::seconds reader_patience(3);

} // namespace

struct QueuedStream::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> texts;
    std::size_t bytes = 0; ///< With the text that is being written.
    bool is_finished = false;

    void write_to(os::Stream stream) {
        std::unique_lock lock(mutex);
        while (true) {
            changed.wait(lock, [this] { return is_finished || !texts.empty(); });
            if (is_finished) {
                return;
            }
            const std::string text = std::move(texts.front());
            texts.pop_front();
            lock.unlock();
            for (std::string_view rest = text; !rest.empty();) {
                rest.remove_prefix(os::write_some(stream, rest, reader_patience));
            }
            lock.lock();
            bytes -= text.size();
            changed.notify_all();
        }
    }
};

QueuedStream::QueuedStream(os::Stream stream)
    : queue_(std::make_shared<Queue>()), thread_([queue = queue_, stream] { queue->write_to(stream); }) {}

void QueuedStream::write(std::string text) const {
    const std::scoped_lock lock(queue_->mutex);
    queue_->bytes += queue_->texts.emplace_back(std::move(text)).size();
    queue_->changed.notify_all();
}

std::size_t QueuedStream::waiting_bytes() const {
    const std::scoped_lock lock(queue_->mutex);
    return queue_->bytes;
}

bool QueuedStream::finish() {
    if (!thread_.joinable()) {
        return waiting_bytes() == 0;
    }
    std::unique_lock lock(queue_->mutex);
    const bool is_taken = queue_->changed.wait_for(lock, reader_patience, [this] { return queue_->bytes == 0; });
    queue_->is_finished = true;
    queue_->changed.notify_all();
    lock.unlock();
    if (is_taken) {
        thread_.join();
    } else {
        thread_.detach();
    }
    return is_taken;
}

} // namespace tactus::server
