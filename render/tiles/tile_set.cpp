#include "render/tiles/tile_set.h"

namespace tactus::render {
namespace {

bool is_opaque(const Image& image, const IRect& area) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (image.at(x, y).a != 255) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

void TileSet::add(TileId id, TileImage image) {
    TACTUS_ASSERT(image.texture != nullptr);
    const Texture& texture = *image.texture;
    image.source = image.source.intersection({0, 0, texture.size().x, texture.size().y});
    if (image.size.x <= 0 || image.size.y <= 0) {
        image.size = image.source.size();
    }
    Entry& entry = tiles_[id];
    entry.opaque = !texture.is_target() && is_opaque(texture.image(), image.source);
    entry.image = std::move(image);
    ++revision_;
}

int TileSet::add_sheet(TileId first, const TexturePtr& texture, IVec2 tile_size, int margin, int spacing,
                       IVec2 offset) {
    TACTUS_ASSERT(tile_size.x > 0 && tile_size.y > 0 && margin >= 0 && spacing >= 0);
    TileId id = first;
    for (int y = margin; y + tile_size.y <= texture->size().y; y += tile_size.y + spacing) {
        for (int x = margin; x + tile_size.x <= texture->size().x; x += tile_size.x + spacing) {
            add(id++, {texture, {x, y, tile_size.x, tile_size.y}, offset});
        }
    }
    return static_cast<int>(id - first);
}

void TileSet::animate(TileId id, std::vector<TileFrame> frames) {
    std::erase_if(frames, [](const TileFrame& frame) { return frame.milliseconds <= 0; });
    Entry& entry = tiles_[id];
    entry.frames = std::move(frames);
    entry.loop_milliseconds = 0;
    for (const TileFrame& frame : entry.frames) {
        entry.loop_milliseconds += frame.milliseconds;
    }
    ++revision_;
}

TileSet::Appearance TileSet::appearance(TileId id, std::int64_t milliseconds) const {
    auto found = tiles_.find(id);
    Period period;
    if (found != tiles_.end() && !found->second.frames.empty()) {
        const std::int64_t loop = found->second.loop_milliseconds;
        period.until = milliseconds - (milliseconds % loop + loop) % loop;
        for (const TileFrame& frame : found->second.frames) {
            period = {period.until, period.until + frame.milliseconds};
            if (milliseconds < period.until) {
                id = frame.tile;
                break;
            }
        }
        found = tiles_.find(id);
    }
    if (found == tiles_.end() || found->second.image.source.empty()) {
        return {.period = period};
    }
    return {&found->second.image, found->second.opaque, period};
}

TileSet::Overhang TileSet::overhang(IVec2 cell_size) const {
    Overhang most;
    for (const auto& [id, entry] : tiles_) {
        const IVec2 offset = entry.image.offset;
        const int longer = std::max(entry.image.size.x, entry.image.size.y); // A diagonal flip swaps the two.
        most = {std::max(most.left, -offset.x), std::max(most.top, longer - offset.y - cell_size.y),
                std::max(most.right, longer + offset.x - cell_size.x), std::max(most.bottom, offset.y)};
    }
    return most;
}

} // namespace tactus::render
