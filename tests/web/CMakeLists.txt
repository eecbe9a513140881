find_package(pugixml REQUIRED)

railwright_add_tests(railwright_web_tests web)
target_link_libraries(railwright_web_tests PRIVATE railwright_server httplib::httplib pugixml::pugixml)
