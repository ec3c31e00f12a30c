# Builds the libraries of one port into its prefix. SOURCES holds Debian's source packages, which sources.py lists. Only the
# parts that Tactus calls are compiled, and no library's own configuration is run but SDL's: they take longer than this does.
cmake_minimum_required(VERSION 3.25)
project(TactusPortLibraries LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(prefix $ENV{PORT_PREFIX})
include(Declare.cmake)
include_directories(${prefix}/include)

# Headers alone, copied so that no other header of the host is on the path.
foreach(headers IN ITEMS CLI flatbuffers nlohmann spdlog utf8cpp)
    file(COPY /usr/include/${headers} DESTINATION ${prefix}/include)
endforeach()
port_package(CLI11 CLI11::CLI11 "" "" "")
port_package(nlohmann_json nlohmann_json::nlohmann_json "" "" "")
port_package(spdlog spdlog::spdlog "" SPDLOG_FMT_EXTERNAL fmt::fmt)

set(made ${PROJECT_BINARY_DIR})
file(WRITE ${made}/toml.cpp "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
port_library(toml "" PACKAGE tomlplusplus TARGET tomlplusplus::tomlplusplus
    FILES ${made}/toml.cpp HEADERS /usr/include/toml++ USER_DEFINES TOML_HEADER_ONLY=0 TOML_ENABLE_WINDOWS_COMPAT=0)

file(WRITE ${made}/stb_image.c "#include <stb_image.h>\n")
file(WRITE ${made}/stb_image_write.c "#include <stb_image_write.h>\n")
port_library(stb "" MODULE stb FILES ${made}/stb_image*.c HEADERS /usr/include/stb/stb_*.h HEADER_FOLDER stb
    DEFINES STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)

port_library(fmt fmtlib PACKAGE fmt TARGET fmt::fmt FILES src/format.cc HEADERS include/fmt)
port_library(xxhash xxhash MODULE libxxhash FILES xxhash.c HEADERS xxhash.h)
port_library(utf8proc utf8proc MODULE libutf8proc FILES utf8proc.c HEADERS utf8proc.h USER_DEFINES UTF8PROC_STATIC)
port_library(z zlib MODULE zlib HEADERS zlib.h zconf.h
    FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
port_library(spng libspng MODULE spng FILES spng/spng.c HEADERS spng/spng.h USER_DEFINES SPNG_STATIC LINKS z)
port_library(qrcodegen qr-code-generator MODULE qrcodegen FILES c/qrcodegen.c HEADERS c/qrcodegen.h DEFINES NDEBUG)
port_library(zstd libzstd PACKAGE zstd TARGET zstd::libzstd_shared HEADERS lib/zstd.h lib/zstd_errors.h
    FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINES ZSTD_DISABLE_ASM XXH_INLINE_ALL)

file(WRITE ${prefix}/include/ogg/config_types.h "#pragma once\n#include <stdint.h>\n")
foreach(type IN ITEMS int16_t uint16_t int32_t uint32_t int64_t uint64_t)
    file(APPEND ${prefix}/include/ogg/config_types.h "typedef ${type} ogg_${type};\n")
endforeach()
port_library(ogg libogg MODULE ogg FILES src/*.c HEADERS include/ogg)

include(Sodium.cmake)
include(Sdl.cmake)
include(Text.cmake)

include(FreeType.cmake)

if(TACTUS_PORT STREQUAL windows)
    set(socket_links ws2_32)
    set(imgui_links imm32)
endif()
# Tactus has its own form of ENet's unix.c and win32.c.
port_library(enet enet MODULE libenet FILES callbacks.c host.c list.c packet.c peer.c protocol.c HEADERS include/enet
    USER_DEFINES HAS_SOCKLEN_T LINKS ${socket_links})

if(TACTUS_PORT STREQUAL web)
    set(imgui_defines IMGUI_IMPL_OPENGL_ES3)
endif()
file(COPY ${SOURCES}/imgui/backends DESTINATION ${prefix}/include/imgui)
port_library(imgui imgui MODULE imgui HEADERS im*.h HEADER_FOLDER imgui INCLUDES ${prefix}/include/SDL2 ${prefix}/include/stb
    FILES imgui*.cpp backends/imgui_impl_sdl.cpp backends/imgui_impl_opengl3.cpp
    USER_DEFINES IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW ${imgui_defines} LINKS ${imgui_links})

# A page cannot host, so it asks no router.
if(NOT TACTUS_PORT STREQUAL web)
    file(STRINGS ${SOURCES}/miniupnpc/VERSION MINIUPNPC_VERSION)
    configure_file(${SOURCES}/miniupnpc/miniupnpcstrings.h.cmake ${made}/miniupnpcstrings.h)
    if(TACTUS_PORT STREQUAL windows)
        set(upnp_links iphlpapi ws2_32)
    else()
        set(upnp_defines MINIUPNPC_SET_SOCKET_TIMEOUT _DEFAULT_SOURCE _XOPEN_SOURCE=600)
    endif()
    port_library(miniupnpc miniupnpc MODULE miniupnpc HEADERS include/*.h HEADER_FOLDER miniupnpc INCLUDES ${made}
        FILES src/addr_is_reserved.c src/connecthostport.c src/igd_desc_parse.c src/minisoap.c src/minissdpc.c
            src/miniupnpc.c src/miniwget.c src/minixml.c src/portlistingparse.c src/receivedata.c src/upnpcommands.c
            src/upnpdev.c src/upnpreplyparse.c
        DEFINES ${upnp_defines} USER_DEFINES MINIUPNP_STATICLIB LINKS ${upnp_links})
endif()

# What only `tactus` and the server need.
if(NOT TACTUS_PORT STREQUAL web)
    port_library(pugixml pugixml PACKAGE pugixml TARGET pugixml::pugixml FILES src/pugixml.cpp HEADERS src/*.hpp)

    execute_process(COMMAND python3 ${SOURCES}/cpp-httplib/split.py --out ${made} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    port_library(httplib "" MODULE cpp-httplib FILES ${made}/httplib.cc HEADERS ${made}/httplib.h OPTIONS -O1
        LINKS ${socket_links})

    file(WRITE ${prefix}/include/prometheus/detail/core_export.h "#define PROMETHEUS_CPP_CORE_EXPORT\n")
    port_library(prometheus prometheus-cpp MODULE prometheus-cpp-core FILES core/src/*serializer.cc
        HEADERS core/include/prometheus)
endif()
