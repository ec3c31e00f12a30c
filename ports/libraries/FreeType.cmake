block()
    set(modules "Driver_ClassRec, tt_driver" "Driver_ClassRec, cff_driver" "Module_Class, psaux_module"
        "Module_Class, psnames_module" "Module_Class, sfnt_module" "Renderer_Class, ft_smooth_renderer")
    set(files base/ftbase base/ftbitmap base/ftdebug base/ftfstype base/ftglyph base/ftinit base/ftmm base/ftsystem
        gzip/ftgzip cff/cff psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
    if(TACTUS_PORT STREQUAL web) # A page draws plain outlines, unhinted.
        set(left_out FT_CONFIG_OPTION_ADOBE_GLYPH_LIST FT_CONFIG_OPTION_INCREMENTAL FT_CONFIG_OPTION_MAC_FONTS
            FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK FT_CONFIG_OPTION_SVG TT_CONFIG_OPTION_BDF
            TT_CONFIG_OPTION_BYTECODE_INTERPRETER TT_USE_BYTECODE_INTERPRETER TT_CONFIG_OPTION_SUBPIXEL_HINTING
            TT_SUPPORT_SUBPIXEL_HINTING_INFINALITY TT_SUPPORT_SUBPIXEL_HINTING_MINIMAL TT_CONFIG_OPTION_COLOR_LAYERS
            TT_SUPPORT_COLRV1 TT_CONFIG_OPTION_EMBEDDED_BITMAPS)
    else()
        list(PREPEND modules "Module_Class, autofit_module")
        list(APPEND modules "Module_Class, pshinter_module" "Renderer_Class, ft_raster1_renderer")
        list(APPEND files autofit/autofit pshinter/pshinter raster/raster)
    endif()
    list(TRANSFORM modules REPLACE ".+" "FT_USE_MODULE(FT_\\0_class)\n")
    list(TRANSFORM files REPLACE ".+" "src/\\0.c")
    list(TRANSFORM left_out REPLACE ".+" "#undef \\0\n")
    file(WRITE ${made}/freetype_modules.h ${modules})
    file(WRITE ${made}/freetype_options.h "#include <freetype/config/ftoption.h>\n" ${left_out})
    port_library(freetype freetype MODULE freetype2 HEADERS include/* HEADER_FOLDER freetype2 INCLUDES ${made} LINKS z
        FILES ${files} DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>"
            "FT_CONFIG_OPTIONS_H=<freetype_options.h>")
endblock()
