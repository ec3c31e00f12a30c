# What lets browsers in. Only tactus-server links it, and the ports' servers do without, since they lack its libraries.
if(TACTUS_PORT)
    add_library(tactus_gateway STATIC no_gateway.cpp)
    target_link_libraries(tactus_gateway PUBLIC Tactus::net)
    return()
endif()

find_package(OpenSSL 3 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(usrsctp REQUIRED IMPORTED_TARGET usrsctp)
find_library(TACTUS_WSLAY wslay REQUIRED)
find_library(TACTUS_HTTP_PARSER http_parser REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /no_gateway.cpp$)
add_library(tactus_gateway STATIC ${sources})
target_link_libraries(tactus_gateway
    PUBLIC Tactus::net Threads::Threads
    PRIVATE OpenSSL::SSL ZLIB::ZLIB PkgConfig::usrsctp ${TACTUS_WSLAY} ${TACTUS_HTTP_PARSER})
