cmake_minimum_required(VERSION 3.16)
project(crownfire VERSION 0.1.0 LANGUAGES C)

option(CROWNFIRE_CLIENT "Build the SDL2 client" ON)
option(CROWNFIRE_TESTS "Build the tests and benchmarks" ON)
option(CROWNFIRE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(CROWNFIRE_WERROR)
    add_compile_options(-Werror)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)

add_subdirectory(shared)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tools)

if(CROWNFIRE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
