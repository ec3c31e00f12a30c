add_library(tactus_base INTERFACE)
add_library(Tactus::base ALIAS tactus_base)
target_include_directories(tactus_base INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(tactus_base INTERFACE cxx_std_20)
