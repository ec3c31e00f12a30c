#include "server/operate/metrics.h"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace tactus::server {
namespace {

using prometheus::MetricType;

constexpr std::array<std::uint64_t, 10> tick_buckets_us{100,  250,    500,    1000,   2500,
                                                        5000, 10'000, 25'000, 50'000, 100'000};

prometheus::ClientMetric sample(double value, std::vector<prometheus::ClientMetric::Label> labels = {}) {
    prometheus::ClientMetric metric;
    metric.label = std::move(labels);
    metric.counter.value = value;
    metric.gauge.value = value;
    return metric;
}

/// Over the clients that are connected.
template <typename Measure>
double mean_of(const RoomStatus& room, Measure measure) {
    double sum = 0;
    int count = 0;
    for (const GuestInfo& guest : room.guests) {
        sum += guest.is_connected ? measure(guest) : 0;
        count += guest.is_connected ? 1 : 0;
    }
    return sum / std::max(count, 1);
}

prometheus::MetricFamily tick_histogram(const DurationHistogram& durations) {
    prometheus::ClientMetric metric;
    metric.histogram.sample_count = durations.count();
    metric.histogram.sample_sum = net::to_seconds(durations.sum());
    for (const std::uint64_t bound : tick_buckets_us) {
        metric.histogram.bucket.push_back({durations.count_within_us(bound), static_cast<double>(bound) / 1e6});
    }
    return {"tactus_tick_seconds", "A room's tick, with its receiving and sending.", MetricType::Histogram, {metric}};
}

} // namespace

std::string metrics_text(const Service::Status& status, const DurationHistogram& durations) {
    std::vector<prometheus::MetricFamily> families{tick_histogram(durations)};
    const auto family = [&](const std::string& name, const char* help) -> prometheus::MetricFamily& {
        families.push_back(
            {"tactus_" + name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge});
        return families.back();
    };
    const auto add = [&](const std::string& name, const char* help, auto value) {
        family(name, help).metric.push_back(sample(static_cast<double>(value)));
    };
    const auto add_by_room = [&](const std::string& name, const char* help, auto measure) {
        prometheus::MetricFamily& added = family("room_" + name, help);
        for (const std::shared_ptr<const RoomStatus>& room : status.rooms) {
            added.metric.push_back(sample(static_cast<double>(measure(*room)), {{"room", room->name}}));
        }
    };

    const RoomFigures& all = status.totals;
    add("uptime_seconds", "Since the server started.", net::to_seconds(status.uptime));
    add("draining", "1 while the server takes nobody new.", status.is_draining);
    add("rooms", "Rooms that are open.", status.rooms.size());
    add("players", "Players, bots included.", all.players);
    add("late_ticks_total", "Ticks that ran a whole tick or more after they were due.", all.late_ticks);
    add("inputs_total", "Player-ticks of network players.", all.inputs);
    add("late_inputs_total", "Those whose input had not come.", all.inputs_late);
    add("sent_bytes_total", "UDP payload.", all.traffic.bytes_sent);
    add("received_bytes_total", "UDP payload.", all.traffic.bytes_received);
    add("sent_datagrams_total", "UDP datagrams.", all.traffic.datagrams_sent);
    add("received_datagrams_total", "UDP datagrams.", all.traffic.datagrams_received);
    add("desyncs_total", "Times that a client found itself out of step.", all.desyncs);
    add("rejected_packets_total", "Clients' packets that were damaged, repeated or over a limit.",
        all.packets_rejected);
    add("refusals_total", "Clients that were turned away.", all.refusals);
    add("script_faults_total", "Faults in the games' scripts.", all.script_faults);
    add("save_failures_total", "Times that a save could not be opened or written.", status.storage.save_failures);
    add("save_refusals_total", "New players and rooms that a limit on saves turned away.",
        status.storage.save_refusals);
    add("recording_failures_total", "Times that a recording could not be written.", status.storage.recording_failures);

    using Each = const RoomStatus&;
    add_by_room("players", "Players, bots included.", [](Each room) { return room.figures.players; });
    add_by_room("save_failing", "1 while its save cannot be opened or written.",
                [](Each room) { return !room.save_failure.empty(); });
    add_by_room("recording_failing", "1 while it cannot be recorded.",
                [](Each room) { return !room.recording_failure.empty(); });
    add_by_room("busy_seconds_total", "Time that it had a thread.",
                [](Each room) { return net::to_seconds(room.busy); });
    add_by_room("late_ticks_total", "Its share of the late ticks.", [](Each room) { return room.figures.late_ticks; });
    add_by_room("round_trip_seconds", "The mean of its clients'.", [](Each room) {
        return mean_of(room, [](const GuestInfo& guest) { return net::to_seconds(guest.round_trip); });
    });
    add_by_room("loss_ratio", "The mean share of its clients' last 64 packets that did not come.",
                [](Each room) { return mean_of(room, [](const GuestInfo& guest) { return double{guest.loss}; }); });
    return prometheus::TextSerializer().Serialize(families);
}

} // namespace tactus::server
