pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
tactus_tests(render Tactus::platform PkgConfig::epoxy)
