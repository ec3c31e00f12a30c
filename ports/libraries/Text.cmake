# Shaping, the order of right-to-left text, and line breaks. The order comes from ICU, since FriBidi's licence would bind
# every maker who ships a player.
block()
    set(options -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics)
    if(TACTUS_PORT STREQUAL web)
        set(defines HB_TINY)
        list(APPEND options -sSUPPORT_LONGJMP=0) # Its form in wasm needs exceptions.
    else() # With what `tactus export` needs to cut fonts.
        set(defines HB_NO_AAT HB_NO_BITMAP HB_NO_COLOR HB_NO_MATH HB_NO_MT HB_NO_BUFFER_SERIALIZE)
        file(GLOB parts ${SOURCES}/harfbuzz/src/hb-subset*.cc ${SOURCES}/harfbuzz/src/graph/gsubgpos-context.cc)
        list(TRANSFORM parts REPLACE ".+" "#include \"\\0\"\n")
        file(WRITE ${made}/harfbuzz_subset.cc ${parts})
        port_library(harfbuzz-subset harfbuzz MODULE harfbuzz-subset FILES ${made}/harfbuzz_subset.cc INCLUDES src
            HEADER_FOLDER harfbuzz DEFINES ${defines} OPTIONS ${options} LINKS harfbuzz)
    endif()
    port_library(harfbuzz harfbuzz MODULE harfbuzz FILES src/harfbuzz.cc HEADERS src/hb*.h HEADER_FOLDER harfbuzz
        DEFINES ${defines} OPTIONS ${options})

    # ubidi.cpp names these for uses that Tactus does not make, and they would bring in most of ICU.
    file(WRITE ${made}/icu_left_out.cpp [[
#include <unicode/ubidi.h>
#include <unicode/ustring.h>
#include <cstdlib>
int32_t u_strlen(const UChar*) { std::abort(); }
int32_t ubidi_writeReordered(UBiDi*, UChar*, int32_t, uint16_t, UErrorCode*) { std::abort(); }
]])
    port_library(icuuc icu/source/common MODULE icu-uc HEADERS unicode INCLUDES ${SOURCES}/icu/source/common
        FILES cmemory.cpp ubidi.cpp ubidi_props.cpp ubidiln.cpp utf_impl.cpp utrie2.cpp ${made}/icu_left_out.cpp
        DEFINES U_COMMON_IMPLEMENTATION USER_DEFINES U_STATIC_IMPLEMENTATION OPTIONS -Os)

    port_library(unibreak libunibreak/src MODULE libunibreak HEADERS linebreak.h unibreakbase.h
        FILES eastasianwidthdef.c linebreak*.c unibreakdef.c)
endblock()
