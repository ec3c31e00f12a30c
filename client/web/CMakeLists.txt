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
set(traps "")
foreach(function IN LISTS unused)
    string(APPEND traps "int __wrap_${function}(int, int, int, int, int) { __builtin_trap(); }\n")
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

# These catch nothing, and what is thrown through them ends the match, so they need no code to tidy up on its way. The flag
# changes only the code that is generated, so the precompiled header serves as it is.
foreach(library IN ITEMS image sim game net room render platform)
    target_compile_options(tactus_${library} PRIVATE -fignore-exceptions "SHELL:-Xclang -fno-validate-pch")
endforeach()

install(FILES ${PROJECT_BINARY_DIR}/bin/tactus-player.js ${PROJECT_BINARY_DIR}/bin/tactus-player.wasm
    DESTINATION engine COMPONENT player)
install(DIRECTORY page/ DESTINATION engine COMPONENT player)
install(FILES index.html service-worker.js DESTINATION . COMPONENT player)
