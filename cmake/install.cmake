# What `cmake --install` puts where, and the Debian package.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(manual ${PROJECT_BINARY_DIR}/generated/railwright.1)
set(completion ${PROJECT_BINARY_DIR}/generated/railwright)
set(completions ${completion}.bash ${completion}.zsh ${completion}.fish)
add_custom_command(OUTPUT ${manual}.gz ${completions} DEPENDS railwright
  COMMAND railwright manual > ${manual}
  COMMAND gzip -9nf ${manual}
  COMMAND railwright completion bash > ${completion}.bash
  COMMAND railwright completion zsh > ${completion}.zsh
  COMMAND railwright completion fish > ${completion}.fish)
add_custom_target(railwright_help ALL DEPENDS ${manual}.gz ${completions})

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/railwright)
install(TARGETS railwright)
install(TARGETS railwright_library EXPORT railwright)
install(EXPORT railwright NAMESPACE railwright:: FILE railwright-config.cmake DESTINATION ${config_dir})
write_basic_package_version_file(railwright-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/railwright-config-version.cmake DESTINATION ${config_dir})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion}.zsh RENAME _railwright
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${completion}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES ${completion}.bash RENAME railwright
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY schema DESTINATION ${CMAKE_INSTALL_DATADIR}/railwright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Railwright project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "designs the network of an AI cluster")
set(CPACK_PACKAGE_DESCRIPTION
    "From a platform and a GPU count, Railwright produces the fabrics, racks, power,
cables and bill of materials, predicts bandwidth and failures, and checks the
built cluster against the plan.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
