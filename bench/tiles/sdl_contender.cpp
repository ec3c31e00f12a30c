#include "bench/tiles/workload.h"

#include <SDL.h>

#include <string>

namespace tactus::bench {
namespace {

using namespace render;

/// One SDL_RenderCopy for each visible tile and each sprite, with SDL's batching on.
class Sdl final : public Contender {
public:
    explicit Sdl(const Workload& workload) : workload_(workload) {}
    Sdl(const Sdl&) = delete;
    Sdl& operator=(const Sdl&) = delete;
    ~Sdl() override {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_FreeSurface(surface_);
        SDL_Quit();
    }

    bool open(const char* driver) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        if (std::string_view(driver) == "software") {
            surface_ = SDL_CreateRGBSurfaceWithFormat(0, view_size.x, view_size.y, 32, SDL_PIXELFORMAT_XRGB8888);
            renderer_ = SDL_CreateSoftwareRenderer(surface_);
        } else if (SDL_Init(SDL_INIT_VIDEO) == 0) {
            window_ = SDL_CreateWindow("", 0, 0, view_size.x, view_size.y, SDL_WINDOW_OPENGL);
            renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
            finish_ = reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"));
        }
        tiles_ = upload(workload_.tile_sheet());
        sprites_ = upload(Workload::sprite_sheet());
        return tiles_ != nullptr && sprites_ != nullptr;
    }

    void draw(int frame) override {
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        const IVec2 camera = Workload::camera(frame);
        const int side = workload_.tile_side;
        for (int layer = 0; layer < layer_count; ++layer) {
            for (int y = camera.y / side; y * side < camera.y + view_size.y; ++y) {
                for (int x = camera.x / side; x * side < camera.x + view_size.x; ++x) {
                    if (const std::optional<int> tile = workload_.tile_at(layer, {x, y})) {
                        copy(tiles_, *tile, side, {x * side - camera.x, y * side - camera.y});
                    }
                }
            }
        }
        for (int i = 0; i < workload_.sprites; ++i) {
            copy(sprites_, i % sheet_columns, sprite_side, Workload::sprite_position(i, frame));
        }
    }

    void present() override {
        SDL_RenderPresent(renderer_);
        if (finish_ != nullptr) {
            finish_();
        }
    }

    Image picture() override {
        Image image(view_size);
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels().data(), view_size.x * 4);
        return image;
    }

private:
    SDL_Texture* upload(Image image) {
        const auto [width, height] = image.size();
        SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(image.pixels().data(), width, height, 32, width * 4,
                                                                  SDL_PIXELFORMAT_RGBA32);
        // SDL's fastest format under both drivers.
        SDL_Surface* converted = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
        SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer_, converted);
        SDL_FreeSurface(converted);
        SDL_FreeSurface(surface);
        return texture;
    }

    void copy(SDL_Texture* sheet, int index, int side, IVec2 to) {
        const SDL_Rect source{index % sheet_columns * side, index / sheet_columns * side, side, side};
        const SDL_Rect destination{to.x, to.y, side, side};
        SDL_RenderCopy(renderer_, sheet, &source, &destination);
    }

    Workload workload_;
    SDL_Window* window_ = nullptr;
    SDL_Surface* surface_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* tiles_ = nullptr;
    SDL_Texture* sprites_ = nullptr;
    void (*finish_)() = nullptr;
};

} // namespace

Result<std::unique_ptr<Contender>> make_sdl(const Workload& workload, const char* driver) {
    auto sdl = std::make_unique<Sdl>(workload);
    if (!sdl->open(driver)) {
        return Error{std::string("SDL_Renderer does not start: ") + SDL_GetError()};
    }
    return std::unique_ptr<Contender>(std::move(sdl));
}

} // namespace tactus::bench
