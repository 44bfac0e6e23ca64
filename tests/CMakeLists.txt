pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# A cmocka program from NAME_test.c in the current folder, labelled with that folder's name.
function(crownfire_test name)
    get_filename_component(label ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    add_executable(${name}_test ${name}_test.c)
    target_link_libraries(${name}_test PRIVATE ${ARGN} PkgConfig::CMOCKA)
    target_compile_definitions(${name}_test PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()

add_subdirectory(bench)
add_subdirectory(unit)
add_subdirectory(integration)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CROWNFIRE_SANITIZE)
    add_subdirectory(compilers)
endif()
