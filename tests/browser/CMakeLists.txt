# The tests in real browsers. They are TypeScript, in web/tests/ beside the npm packages they use.
add_executable(frame_hashes frame_hashes.c)
target_link_libraries(frame_hashes PRIVATE client_core client_render)
set_target_properties(frame_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

if(NOT (CROWNFIRE_WEB AND CROWNFIRE_CLIENT AND CMAKE_BUILD_TYPE STREQUAL Release) OR CROWNFIRE_SANITIZE)
    return()
endif()

set(web ${PROJECT_SOURCE_DIR}/web)
add_test(NAME browser_packages COMMAND ${web}/tests/run --install)
set_tests_properties(browser_packages PROPERTIES LABELS browser FIXTURES_SETUP browser_packages
    SKIP_RETURN_CODE 77)

file(GLOB tests CONFIGURE_DEPENDS ${web}/tests/*_test.ts)
foreach(test ${tests})
    get_filename_component(name ${test} NAME_WE)
    string(REGEX REPLACE "(.*)_test" "browser_\\1" name ${name})
    add_test(NAME ${name} COMMAND ${web}/tests/run ${test})
    # One at a time, since a browser keeps two cores busy, and so they must start first.
    set_tests_properties(${name} PROPERTIES
        LABELS browser FIXTURES_REQUIRED browser_packages RESOURCE_LOCK browser COST 90
        SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT CROWNFIRE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
