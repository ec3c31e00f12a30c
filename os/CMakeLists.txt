find_package(Threads REQUIRED)

tactus_library(os)
target_link_libraries(tactus_os PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
