#include "tests/content/import/fixtures.h"

namespace tactus::content::fixtures {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;

class Images : public ImportTest {
protected:
    Image measured(std::string_view bytes) {
        Image image{.path = folder.write("image", bytes)};
        const Result<void> result = measure(image);
        EXPECT_TRUE(result) << result.error().message;
        return image;
    }
};

std::string words(std::initializer_list<std::uint32_t> values) {
    std::string bytes;
    for (const std::uint32_t value : values) {
        bytes += little_endian({value}).substr(0, 2);
    }
    return bytes;
}

std::string sized(const std::string& body) {
    return little_endian({static_cast<std::uint32_t>(body.size() + 4)}) + body;
}

/// An Aseprite file of one frame, two pixels wide and one high.
std::string aseprite(std::uint32_t depth, const std::string& chunks) {
    std::string header = words({0, 0, 0xa5e0, 1, 2, 1, depth, 1, 0});
    header.resize(128);
    return header + sized(words({0xf1fa, 0, 100, 0, 0, 0}) + chunks);
}

std::string layer(std::uint32_t flags, std::uint32_t type, std::uint32_t depth, std::uint32_t opacity = 255,
                  std::uint32_t blend_mode = 0) {
    return sized(words({0x2004, flags, type, depth, 0, 0, blend_mode, opacity, 0, 0}));
}

std::string cel(std::uint32_t index, std::uint32_t x, std::uint32_t width, const std::string& pixels) {
    return sized(words({0x2005, index, x, 0}) + "\xff" + words({2, 0}) + "\0\0\0\0\0"s + words({width, 1}) +
                 zlib(pixels));
}

TEST_F(Images, APackedPngHoldsNothingButThePicture) {
    const std::string plain = png(2, 2);
    const std::string noted = plain.substr(0, 33) + png_chunk("tEXt", "Note\0secret"s) + plain.substr(33) + "secret";
    const std::vector<std::uint8_t> packed = load_as_png(measured(noted)).value();
    EXPECT_EQ(std::string(packed.begin(), packed.end()), plain);
}

TEST_F(Images, TheColourKeyIsClearInThePackToo) {
    Image image = measured(png(2, 1, "\xff\0\xff\xff\xff\0\xfe\xff"s));
    image.color_key = Color{255, 0, 255};
    Image packed{.embedded = load_as_png(image).value()};
    ASSERT_TRUE(measure(packed));
    EXPECT_THAT(load_pixels(packed)->rgba, ElementsAre(0, 0, 0, 0, 255, 0, 254, 255));
}

TEST_F(Images, ABitmapIsRead) {
    const std::string bitmap = "BM" + little_endian({58, 0, 54, 40, 1, 1, 0x18'0001, 0, 4, 0, 0, 0, 0, 0x01'0203});
    EXPECT_THAT(load_pixels(measured(bitmap))->rgba, ElementsAre(1, 2, 3, 255));
}

TEST_F(Images, AnAsepriteFileShowsItsVisibleLayers) {
    const std::string red = "\xff\0\0\xff"s;
    const std::string blue = "\0\0\xff\xff"s;
    const std::string layers = layer(1, 0, 0) + layer(0, 1, 0) + layer(1, 0, 1) + layer(1, 0, 0, 51);
    const std::string file =
        aseprite(32, layers + cel(0, 0, 2, red + red) + cel(2, 0, 1, blue) + cel(3, 1, 2, blue + blue));
    EXPECT_THAT(load_pixels(measured(file))->rgba, ElementsAre(255, 0, 0, 255, 204, 0, 51, 255));

    const std::string palette =
        sized(words({0x2019}) + little_endian({2, 0, 1, 0, 0}) + words({0}) + red + words({0}) + blue);
    EXPECT_THAT(load_pixels(measured(aseprite(8, palette + layer(1, 0, 0) + cel(0, 0, 2, "\0\1"s))))->rgba,
                ElementsAre(0, 0, 0, 0, 0, 0, 255, 255));

    const std::string multiplied = aseprite(32, layer(1, 0, 0, 255, 1) + cel(0, 0, 1, red));
    EXPECT_THAT(load_pixels(measured(multiplied)).error().message, HasSubstr("blend mode"));
    for (std::size_t size = 128; size < file.size(); ++size) {
        ASSERT_FALSE(load_pixels(measured(file.substr(0, size)))) << size;
    }
}

TEST_F(Images, OnlyAWholePictureIsLoaded) {
    EXPECT_THAT(load_as_png(measured(png(4, 4, "cut short"))).error().message, HasSubstr("cannot be decoded"));
    Image pointer{.path = folder.write("a.png", "version https://git-lfs.github.com/spec/v1\n")};
    EXPECT_THAT(measure(pointer).error().message, HasSubstr("git lfs pull"));
    Image wide{.path = folder.write("b.png", png(16385, 1, "x"))};
    EXPECT_THAT(measure(wide).error().message, HasSubstr("the limit is 16384 on a side"));
}

} // namespace
} // namespace tactus::content::fixtures
