#pragma once

#include "render/draw/image.h"

#include <memory>

namespace tactus::render {

enum class Filter : std::uint8_t { nearest, linear };

/// A picture to draw from. It needs no GL context: a Renderer uploads it on first use, and again if the surface has
/// been released since. Always held by a shared_ptr.
class Texture : public std::enable_shared_from_this<Texture> {
public:
    explicit Texture(Image image, Filter filter = Filter::nearest)
        : image_(std::move(image)), size_(image_.size()), filter_(filter) {}
    /// A target for Renderer::push_target. Its pixels live on the GPU alone, and it wraps round at its edges.
    explicit Texture(IVec2 size, Filter filter = Filter::nearest) : size_(size), filter_(filter) {}

    IVec2 size() const { return size_; }
    Rect bounds() const { return make_rect({}, to_float(size_)); }
    Filter filter() const { return filter_; }
    bool is_target() const { return image_.pixels().empty(); }
    const Image& image() const { return image_; }

    void paste(const Image& patch, IVec2 origin) {
        image_.paste(patch, origin);
        ++revision_;
    }
    /// Rises whenever the image changes.
    std::uint32_t revision() const { return revision_; }

private:
    Image image_;
    IVec2 size_;
    Filter filter_;
    std::uint32_t revision_ = 0;
};

using TexturePtr = std::shared_ptr<Texture>;

inline TexturePtr make_texture(Image image, Filter filter = Filter::nearest) {
    return std::make_shared<Texture>(std::move(image), filter);
}

} // namespace tactus::render
