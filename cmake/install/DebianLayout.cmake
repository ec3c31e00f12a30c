# Runs while packaging. Debian compresses man pages, and its zsh looks for packages' completion in a folder of its own.
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)
    file(GLOB pages ${share}/man/man1/*.1)
    if(pages)
        execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
        file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
    endif()
endforeach()
