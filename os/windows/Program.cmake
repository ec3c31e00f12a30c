# What every Windows program that uses os/ is linked with.
target_link_libraries(tactus_os PRIVATE advapi32 iphlpapi ole32 shell32 user32 uuid winmm ws2_32)

# 8 MiB for each thread, as Linux gives. The compiler's limits on nesting assume it.
target_link_options(tactus_os INTERFACE LINKER:--stack,8388608)

# See library_calls.cpp. Nothing but the standard library, which is linked later, would ask for that file.
set(wrapped _wopendir _wreaddir _wclosedir __imp__wstat64 __imp__wmkdir __imp__wfopen
    __imp_CreateFileW __imp_DeleteFileW __imp_MoveFileExW __imp_RemoveDirectoryW
    _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
list(TRANSFORM wrapped PREPEND --wrap=)
list(JOIN wrapped , wrapped)
target_link_options(tactus_os INTERFACE LINKER:--undefined=__wrap__wopendir,${wrapped})

# No symbol leads to a resource, so it would be left behind in a library.
set(resources ${CMAKE_CURRENT_BINARY_DIR}/program_resources.o)
add_custom_command(OUTPUT ${resources}
    COMMAND ${CMAKE_RC_COMPILER} --input program.rc --output-format coff --output ${resources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
    DEPENDS ${CMAKE_CURRENT_LIST_DIR}/program.rc ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
add_custom_target(tactus_os_resources DEPENDS ${resources})
add_dependencies(tactus_os tactus_os_resources)
target_link_options(tactus_os INTERFACE ${resources})
set_property(TARGET tactus_os APPEND PROPERTY INTERFACE_LINK_DEPENDS ${resources})
