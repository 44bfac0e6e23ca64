cmake_minimum_required(VERSION 3.16)
project(crownfire VERSION 0.1.0 LANGUAGES C)

option(CROWNFIRE_CLIENT "Build the SDL2 client" ON)
option(CROWNFIRE_TESTS "Build the tests and benchmarks" ON)
option(CROWNFIRE_WERROR "Treat warnings as errors" OFF)
set(CROWNFIRE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_GNU_SOURCE=)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(CROWNFIRE_WERROR)
    add_compile_options(-Werror)
endif()
if(CROWNFIRE_SANITIZE)
    add_compile_options(-fsanitize=${CROWNFIRE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CROWNFIRE_SANITIZE})
endif()
include_directories(${PROJECT_SOURCE_DIR})

# The build tree mirrors an installation, so programs find their levels in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/crownfire)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/levels ${PROJECT_BINARY_DIR}/share/crownfire/levels SYMBOLIC)
install(DIRECTORY levels DESTINATION share/crownfire)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

add_subdirectory(shared)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tools)

if(CROWNFIRE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
