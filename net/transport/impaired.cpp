#include "net/transport/impaired.h"

#include "net/transport/datagram_port.h"

#include <algorithm>
#include <map>
#include <random>

namespace tactus::net {
namespace {

using Event = Transport::Event;

/// What befalls each thing that is sent in one direction.
class Fates {
public:
    Fates(Impairment impairment, std::uint64_t seed) : impairment_(std::move(impairment)), random_(seed) {}

    /// When the copies of a datagram arrive: none, one or two.
    std::vector<Time> arrivals(Time now) {
        const Time timing = now + flight_time();
        if (chance() < impairment_.loss || after_blackouts(now) != now || after_blackouts(timing) != timing) {
            return {};
        }
        if (chance() < impairment_.duplication) {
            return {now + flight_time(), timing};
        }
        return {timing};
    }

    /// When something arrives that is sent again each round trip until it does.
    Time arrival_with_resends(Time now) {
        constexpr int max_resends = 30;
        constexpr Time least_resend_time = std::chrono::milliseconds(20);
        Time sent = after_blackouts(now);
        for (int resend = 0; resend < max_resends && chance() < impairment_.loss; ++resend) {
            sent += std::max(impairment_.delay + impairment_.jitter, least_resend_time);
        }
        return after_blackouts(sent + flight_time());
    }

private:
    /// From 0 up to 1. The standard's distributions differ between libraries, and a seed must not.
    double chance() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

    Time flight_time() {
        const double round_trip = to_seconds(impairment_.delay) + to_seconds(impairment_.jitter) * (2 * chance() - 1);
        return from_seconds(std::max(round_trip / 2, 0.0));
    }

    Time after_blackouts(Time time) const {
        for (const Impairment::Blackout& blackout : impairment_.blackouts) {
            time = time >= blackout.start && time < blackout.end ? blackout.end : time;
        }
        return time;
    }

    Impairment impairment_;
    std::mt19937_64 random_;
};

/// One direction of a bad network, for datagrams.
class DatagramLine {
public:
    using Held = std::pair<Route, Bytes>;

    DatagramLine(const Impairment& impairment, std::uint64_t seed) : fates_(impairment, seed) {}

    void push(const Route& route, ByteSpan bytes, Time now) {
        for (const Time arrival : fates_.arrivals(now)) {
            if (held_.size() < max_held) {
                held_.emplace(arrival, Held(route, Bytes(bytes.begin(), bytes.end())));
            }
        }
    }

    std::optional<Held> pop(Time now) {
        if (held_.empty() || held_.begin()->first > now) {
            return std::nullopt;
        }
        return std::move(held_.extract(held_.begin()).mapped());
    }

    static constexpr std::size_t max_held = 1U << 16U;

private:
    Fates fates_;
    std::multimap<Time, Held> held_; ///< By arrival; ties keep their order.
};

class ImpairedPort final : public DatagramPort {
public:
    ImpairedPort(std::unique_ptr<DatagramPort> inner, const Impairment& impairment)
        : inner_(std::move(inner)), incoming_(impairment, impairment.seed), outgoing_(impairment, ~impairment.seed) {}

    /// What has been sent is on its way, whatever becomes of the sender.
    ~ImpairedPort() override { release(Time::max()); }

    std::optional<Datagram> receive(Time now) override {
        now_ = now;
        std::optional<DatagramLine::Held> held = incoming_.pop(now);
        for (std::size_t count = 0; !held && count < DatagramLine::max_held; ++count) {
            const std::optional<Datagram> datagram = inner_->receive(now);
            if (!datagram) {
                break;
            }
            incoming_.push(datagram->route, datagram->bytes, now);
            held = incoming_.pop(now);
        }
        if (!held) {
            return std::nullopt;
        }
        received_ = std::move(held->second);
        return Datagram{held->first, received_};
    }

    void send(const Route& route, ByteSpan bytes, Time now) override { outgoing_.push(route, bytes, now); }

    void flush(Time now) override {
        now_ = now;
        release(now);
    }

    void redial() override { inner_->redial(); }
    bool is_ready() const override { return inner_->is_ready(); }
    std::string failure() const override { return inner_->failure(); }

private:
    void release(Time until) {
        while (const std::optional<DatagramLine::Held> held = outgoing_.pop(until)) {
            inner_->send(held->first, held->second, now_);
        }
        inner_->flush(now_);
    }

    std::unique_ptr<DatagramPort> inner_;
    DatagramLine incoming_;
    DatagramLine outgoing_;
    Bytes received_;
    Time now_{};
};

/// One direction of a bad network, for messages.
class DelayLine {
public:
    DelayLine(const Impairment& impairment, std::uint64_t seed) : fates_(impairment, seed) {}

    void push(Event event, Time now) {
        if (event.channel == Channel::reliable) {
            push_reliable(std::move(event), now);
            return;
        }
        for (const Time arrival : fates_.arrivals(now)) {
            held_.emplace(arrival, event);
        }
    }

    std::optional<Event> pop(Time now) {
        if (held_.empty() || held_.begin()->first > now) {
            return std::nullopt;
        }
        Event event = std::move(held_.extract(held_.begin()).mapped());
        if (event.channel == Channel::reliable) {
            Stream& stream = streams_[event.peer];
            stream.bytes -= event.bytes.size();
            if (--stream.events == 0) {
                streams_.erase(event.peer);
            }
        }
        return event;
    }

    std::size_t backlog(PeerId peer) const {
        const auto stream = streams_.find(peer);
        return stream == streams_.end() ? 0 : stream->second.bytes;
    }

private:
    /// The reliable events of one peer that are on their way.
    struct Stream {
        Time last_arrival = Time::min();
        std::size_t events = 0;
        std::size_t bytes = 0;
    };

    void push_reliable(Event event, Time now) {
        Stream& stream = streams_[event.peer];
        stream.last_arrival = std::max(stream.last_arrival, fates_.arrival_with_resends(now));
        stream.events += 1;
        stream.bytes += event.bytes.size();
        held_.emplace(stream.last_arrival, std::move(event));
    }

    Fates fates_;
    std::multimap<Time, Event> held_; ///< By timing; ties keep their order.
    std::map<PeerId, Stream> streams_;
};

class ImpairedTransport final : public Transport {
public:
    ImpairedTransport(std::unique_ptr<Transport> inner, const Impairment& impairment)
        : inner_(std::move(inner)), incoming_(impairment, impairment.seed), outgoing_(impairment, ~impairment.seed) {}

    /// What has been sent is on its way, whatever becomes of the sender.
    ~ImpairedTransport() override { release(Time::max()); }

    PeerId connect() override { return inner_->connect(); }

    void disconnect(PeerId peer) override { outgoing_.push({.kind = Event::Kind::disconnected, .peer = peer}, now_); }

    std::optional<Event> receive(Time now) override {
        now_ = now;
        while (std::optional<Event> event = inner_->receive(now)) {
            incoming_.push(std::move(*event), now);
        }
        return incoming_.pop(now);
    }

    void send(PeerId peer, Channel channel, ByteSpan bytes) override {
        outgoing_.push({.peer = peer, .channel = channel, .bytes = Bytes(bytes.begin(), bytes.end())}, now_);
    }

    void flush(Time now) override {
        now_ = now;
        release(now);
        inner_->flush(now);
    }

    std::size_t backlog(PeerId peer) const override { return outgoing_.backlog(peer) + inner_->backlog(peer); }
    std::string host_of(PeerId peer) const override { return inner_->host_of(peer); }
    Traffic traffic() const override { return inner_->traffic(); }

private:
    void release(Time until) {
        while (const std::optional<Event> event = outgoing_.pop(until)) {
            if (event->kind == Event::Kind::disconnected) {
                inner_->disconnect(event->peer);
            } else {
                inner_->send(event->peer, event->channel, event->bytes);
            }
        }
    }

    std::unique_ptr<Transport> inner_;
    DelayLine incoming_;
    DelayLine outgoing_;
    Time now_{};
};

} // namespace

bool is_perfect(const Impairment& impairment) {
    return impairment.delay == Time{} && impairment.jitter == Time{} && impairment.loss == 0 &&
           impairment.duplication == 0 && impairment.blackouts.empty();
}

std::unique_ptr<DatagramPort> impair(std::unique_ptr<DatagramPort> port, const Impairment& impairment) {
    if (is_perfect(impairment)) {
        return port;
    }
    return std::make_unique<ImpairedPort>(std::move(port), impairment);
}

std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, const Impairment& impairment) {
    if (is_perfect(impairment)) {
        return transport;
    }
    return std::make_unique<ImpairedTransport>(std::move(transport), impairment);
}

} // namespace tactus::net
