# The player for browsers, and the page that `tactus export` puts round it.
tactus_program(tactus-player Tactus::player)
target_link_options(tactus-player PRIVATE
    -Oz --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=48MB -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
    -sEXPORTED_RUNTIME_METHODS=ccall,FS -sINCOMING_MODULE_JS_API=wasmBinary,print,printErr)

# A page compresses at zstd's level 1 alone, so the other strategies are never called.
set(unused "")
foreach(strategy IN ITEMS doubleFast greedy lazy lazy2 btlazy2 btopt btultra btultra2)
    foreach(dictionary IN ITEMS "" _extDict _dictMatchState _dedicatedDictSearch)
        list(APPEND unused ZSTD_compressBlock_${strategy}${dictionary} ZSTD_compressBlock_${strategy}${dictionary}_row)
    endforeach()
endforeach()
list(APPEND unused ZSTD_compressBlock_fast_dictMatchState ZSTD_ldm_generateSequences) # Nor dictionaries or long matches.
set(traps "")
foreach(function IN LISTS unused)
    string(APPEND traps "int __wrap_${function}(int, int, int, int, int) { __builtin_trap(); }\n")
endforeach()

# A stream brings every facet of libc++'s locale. Empty vtables, in place of its weak ones, leave out the code of those for
# money, dates and wide text.
set(facets "")
foreach(char IN ITEMS c w)
    set(in I${char}NS_19istreambuf_iteratorI${char}NS_11char_traitsI${char}EEEEEE)
    string(REPLACE istreambuf ostreambuf out ${in})
    list(APPEND facets 9money_get${in} 9money_put${out} 8time_get${in})
endforeach()
list(APPEND facets 8time_put${out} 7num_get${in} 7num_put${out}) # Of wchar_t alone.
foreach(facet IN LISTS facets)
    string(APPEND traps "void* _ZTVNSt3__2${facet}[32] = {};\n")
endforeach()
file(CONFIGURE OUTPUT unused.cpp CONTENT "extern \"C\" {\n${traps}}\n" @ONLY)

target_sources(tactus-player PRIVATE left_out.cpp ${CMAKE_CURRENT_BINARY_DIR}/unused.cpp)
file(STRINGS left_out.cpp wrapped REGEX "^[^/]* __wrap_")
list(TRANSFORM wrapped REPLACE ".* __wrap_([A-Za-z0-9_]+).*" "\\1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS left_out.cpp)
foreach(function IN LISTS wrapped unused)
    target_link_options(tactus-player PRIVATE -Wl,--wrap=${function})
endforeach()

# The download is what a player waits for. Only the simulation keeps -Os, which inlines more.
foreach(library IN ITEMS os image text game replay net room render platform play player)
    target_compile_options(tactus_${library} PRIVATE -Oz)
endforeach()
file(GLOB outside_ticks ${PROJECT_SOURCE_DIR}/sim/prepare/*.cpp)
set_property(SOURCE ${outside_ticks} TARGET_DIRECTORY tactus_sim APPEND PROPERTY COMPILE_OPTIONS -Oz)

# What is thrown through a folder that catches nothing ends the match, so its code need not tidy up on the way. The flag changes
# only the code that is generated, so the precompiled header serves as it is.
foreach(library IN ITEMS os image sim game net room render platform play replay)
    get_target_property(sources tactus_${library} SOURCES)
    get_target_property(source_dir tactus_${library} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "^[^/].*\\.cpp$")
    list(TRANSFORM sources PREPEND ${source_dir}/)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} catches REGEX "} catch \\(" LIMIT_COUNT 1)
        if(catches)
            cmake_path(GET source PARENT_PATH folder)
            list(APPEND catching_folders ${folder})
        endif()
    endforeach()
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        if(NOT folder IN_LIST catching_folders)
            set_property(SOURCE ${source} TARGET_DIRECTORY tactus_${library} APPEND PROPERTY COMPILE_OPTIONS
                -fignore-exceptions -Xclang=-fno-validate-pch)
        endif()
    endforeach()
endforeach()

install(FILES ${PROJECT_BINARY_DIR}/bin/tactus-player.js ${PROJECT_BINARY_DIR}/bin/tactus-player.wasm
    DESTINATION engine COMPONENT player)
install(DIRECTORY page/ DESTINATION engine COMPONENT player)
install(FILES index.html service-worker.js DESTINATION . COMPONENT player)
