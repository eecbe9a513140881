# The libraries behind the exports.

pkg_check_modules(XLSXWRITER REQUIRED IMPORTED_TARGET xlsxwriter)
target_link_libraries(railwright_engine PRIVATE PkgConfig::XLSXWRITER)
