# The libraries behind the readers of captures and workbooks, and the folders inside src/field.

find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(pugixml REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
target_link_libraries(railwright_engine PRIVATE OpenSSL::Crypto PkgConfig::LIBZIP pugixml::pugixml)

foreach(folder field/capture field/plan field/verify audit/quote)
  railwright_add_folder(railwright_engine src/${folder})
endforeach()
