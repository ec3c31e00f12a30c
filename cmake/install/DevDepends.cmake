# Runs while packaging. libtactus-dev depends on the packages that own the libraries that ours link to.
execute_process(COMMAND dpkg-query --search ${CPACK_TACTUS_DEV_FILES} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[:,][^\n]*\n" ";" owners "${owners}")
string(APPEND owners pkg-config)
list(REMOVE_DUPLICATES owners)
list(SORT owners)
list(JOIN owners ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS)
