#include "net/protocol/transfer.h"

#include "content/pack/pack.h"
#include "net/protocol/bits.h"

#include <algorithm>
#include <limits>

// A block is its transfer's number, the whole size and its own number, in 32 bits each, and then its bytes. A receipt
// is the transfer's number and that of the first missing block, and then a bit for each block from there.

namespace tactus::net {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t block_header_bytes = max_packet_bytes - block_bytes;
constexpr std::size_t receipt_header_bytes = 2 * sizeof(std::uint32_t);
constexpr std::uint32_t max_blocks_ahead = 8192; // Of the first missing one. A receipt has room for them all.
constexpr double least_window = 8;
constexpr double most_window = 4096;
constexpr Time tolerated_queue = 30ms; // What a download may add to the delay of others on the same path.
constexpr double tolerated_loss = 0.15;
constexpr Time least_receipt_interval = 10ms;

static_assert(content::max_pack_bytes <= std::numeric_limits<std::uint32_t>::max());
static_assert(receipt_header_bytes + max_blocks_ahead / 8 <= max_packet_bytes);

std::uint32_t blocks_in(std::size_t bytes) {
    return static_cast<std::uint32_t>((bytes + block_bytes - 1) / block_bytes);
}

} // namespace

Upload::Upload(std::uint32_t transfer, std::shared_ptr<const Bytes> bytes, std::uint32_t first_block)
    : transfer_(transfer), bytes_(std::move(bytes)), next_block_(std::min(first_block, blocks_in(bytes_->size()) - 1)),
      first_missing_(next_block_) {
    TACTUS_ASSERT(!bytes_->empty());
}

void Upload::read_receipt(ByteSpan packet, Time now) {
    BitReader in(packet);
    const std::uint64_t transfer = in.bits(32);
    const auto first_missing = static_cast<std::uint32_t>(in.bits(32));
    if (!bytes_ || !in.ok() || transfer != transfer_) {
        return;
    }
    first_missing_ = std::clamp(first_missing, first_missing_, next_block_);
    const ByteSpan bits = packet.subspan(receipt_header_bytes);
    const auto has_arrived = [&](std::uint32_t block) {
        const std::uint32_t bit = block - first_missing;
        return block < first_missing || (bit / 8 < bits.size() && (bits[bit / 8] >> (bit % 8) & 1) != 0);
    };

    Time sample = Time::max();
    std::size_t delivered = std::erase_if(lost_, has_arrived);
    delivered += std::erase_if(in_flight_, [&](const Flight& flight) {
        if (!has_arrived(flight.block)) {
            return false;
        }
        // A repeat that is answered sooner than any round trip was not lost after all, and says nothing of the path.
        if (!flight.is_repeat || now - flight.sent >= least_round_trip_) {
            sample = std::min(sample, std::max<Time>(now - flight.sent, 1ms));
            newest_delivered_ = std::max(newest_delivered_, flight.serial);
        }
        return true;
    });
    round_.delivered += delivered;
    if (delivered > 0) {
        last_progress_ = now;
    }
    if (sample != Time::max()) {
        timeouts_ = 0;
        round_trip_ = least_round_trip_ == Time::max() ? sample : (3 * round_trip_ + sample) / 4;
        least_round_trip_ = std::min(least_round_trip_, sample);
        round_.least_round_trip = std::min(round_.least_round_trip, sample);
        if (newest_delivered_ >= round_.first_serial) {
            end_round(now);
        }
    }
    if (in_flight_.empty() && lost_.empty() && next_block_ == blocks_in(bytes_->size())) {
        bytes_.reset();
    }
}

void Upload::end_round(Time now) {
    const Time queue = round_.least_round_trip - least_round_trip_;
    const auto delivered = static_cast<double>(round_.delivered);
    const auto lost = static_cast<double>(round_.lost);
    if (queue > tolerated_queue || lost > least_window + tolerated_loss * (delivered + lost)) {
        const double blocks_per_second = delivered / to_seconds(std::max<Time>(now - round_.start, 1ms));
        window_ =
            std::clamp(blocks_per_second * to_seconds(least_round_trip_ + tolerated_queue / 2), window_ / 4, window_);
        is_starting_ = false;
    } else if (is_starting_ || 2 * (delivered + lost) >= window_) { // A window that is not used has not been proved.
        window_ *= is_starting_ ? 2 : 1.125;
    }
    window_ = std::clamp(window_, least_window, most_window);
    round_ = {.start = now, .first_serial = next_serial_};
}

void Upload::find_losses(Time now) {
    constexpr int most_doublings = 3;
    const Time overdue = round_trip_ + std::max<Time>(round_trip_ / 4, 20ms);
    const Time timeout = (2 * round_trip_ + 50ms) * (1 << std::min(timeouts_, most_doublings));
    const bool has_timed_out = !in_flight_.empty() && now - std::max(last_progress_, in_flight_.front().sent) > timeout;
    if (has_timed_out) {
        ++timeouts_;
        window_ = std::max(window_ / 2, least_window);
    }
    while (!in_flight_.empty() && (has_timed_out || (in_flight_.front().serial < newest_delivered_ &&
                                                     now - in_flight_.front().sent > overdue))) {
        lost_.push_back(in_flight_.front().block);
        in_flight_.pop_front();
        ++round_.lost;
    }
}

void Upload::send_some(Link& link, Time now, std::size_t most_blocks) {
    if (!bytes_) {
        return;
    }
    find_losses(now);
    // A window goes out over half a round trip, since a router has little room for a burst.
    const double share =
        next_serial_ == 0 ? 1 : std::min(1.0, 2 * to_seconds(now - last_call_) / to_seconds(round_trip_));
    round_.start = next_serial_ == 0 ? now : round_.start;
    last_call_ = now;
    const std::uint32_t end = std::min(blocks_in(bytes_->size()), first_missing_ + max_blocks_ahead);
    for (std::size_t left = std::min(most_blocks, static_cast<std::size_t>(share * window_) + 1);
         left > 0 && static_cast<double>(in_flight_.size()) < window_ && (!lost_.empty() || next_block_ < end);
         --left) {
        const bool is_repeat = !lost_.empty();
        const std::uint32_t block = is_repeat ? lost_.front() : next_block_++;
        if (is_repeat) {
            lost_.pop_front();
        }
        BitWriter header;
        header.bits(transfer_, 32);
        header.bits(bytes_->size(), 32);
        header.bits(block, 32);
        Bytes packet = header.bytes();
        const ByteSpan rest = ByteSpan(*bytes_).subspan(block * block_bytes);
        const ByteSpan part = rest.first(std::min(rest.size(), block_bytes));
        packet.insert(packet.end(), part.begin(), part.end());
        link.send_packet(packet, Packet::Kind::transfer);
        in_flight_.push_back({block, next_serial_++, now, is_repeat});
    }
}

Download::Download(std::uint32_t transfer, Bytes start)
    : transfer_(transfer), bytes_(std::move(start)),
      first_missing_(static_cast<std::uint32_t>(bytes_.size() / block_bytes)) {}

std::optional<std::uint32_t> Download::transfer_of(ByteSpan packet) {
    return packet.size() > block_header_bytes ? std::optional(static_cast<std::uint32_t>(BitReader(packet).bits(32)))
                                              : std::nullopt;
}

Result<void> Download::add(ByteSpan packet) {
    if (transfer_of(packet) != transfer_) {
        return {};
    }
    BitReader in(packet.subspan(sizeof(transfer_)));
    const auto total = static_cast<std::uint32_t>(in.bits(32));
    const auto block = static_cast<std::uint32_t>(in.bits(32));
    const ByteSpan part = packet.subspan(block_header_bytes);
    if (total > content::max_pack_bytes) {
        return Error{"it is " + std::to_string(total) + " bytes; the most is " +
                     std::to_string(content::max_pack_bytes)};
    }
    if (block >= blocks_in(total) || part.size() != std::min(block_bytes, total - block * block_bytes) ||
        (total_bytes_ == 0 ? bytes_.size() >= total : total != total_bytes_)) {
        return Error{"its parts do not add up to its size"};
    }
    total_bytes_ = total;
    has_news_ = true; // A repeat means that a receipt was lost.
    if (block < first_missing_ || block - first_missing_ >= max_blocks_ahead) {
        return {};
    }
    const std::size_t start = block * block_bytes;
    bytes_.resize(std::max(bytes_.size(), start + part.size()));
    std::ranges::copy(part, &bytes_[start]);
    has_.resize(std::max<std::size_t>(has_.size(), block - first_missing_ + 1));
    has_[block - first_missing_] = true;
    for (; !has_.empty() && has_.front(); has_.pop_front()) {
        ++first_missing_;
    }
    return {};
}

void Download::send_receipt(Link& link, Time now) {
    if (!has_news_ || (last_receipt_ && now - *last_receipt_ < least_receipt_interval)) {
        return;
    }
    has_news_ = false;
    last_receipt_ = now;
    BitWriter out;
    out.bits(transfer_, 32);
    out.bits(first_missing_, 32);
    for (const bool has : has_) {
        out.flag(has);
    }
    link.send_packet(out.bytes(), Packet::Kind::transfer);
}

std::uint64_t Download::bytes() const {
    const auto later = static_cast<std::uint64_t>(std::ranges::count(has_, true));
    return std::min<std::uint64_t>((first_missing_ + later) * block_bytes, total_bytes_);
}

ByteSpan Download::whole_start() const {
    return ByteSpan(bytes_).first(std::min(bytes_.size(), first_missing_ * block_bytes));
}

} // namespace tactus::net
