cmake_minimum_required(VERSION 3.21) # the first that knows C17
project(crownfire VERSION 0.1.0 LANGUAGES C)

option(CROWNFIRE_SERVER "Build the server and the tool, which the editor and the tests need" ON)
option(CROWNFIRE_CLIENT "Build the SDL2 client" ON)
option(CROWNFIRE_WEB "Build the browser client into the server" OFF)
option(CROWNFIRE_EDITOR "Build the GTK 3 level editor" OFF)
option(CROWNFIRE_TESTS "Build the tests and benchmarks" ON)
option(CROWNFIRE_UDP_BATCHING "Replace ENet's socket calls in the server; OFF for a static ENet" ON)
option(CROWNFIRE_LTO "With gcc, optimise a release's server and tool as whole programs" ON)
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

# Objects hold both forms, so that the tests link as fast as without it.
if(CROWNFIRE_LTO AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    add_compile_options(-flto -ffat-lto-objects)
    add_link_options(-fno-lto)
    set(WHOLE_PROGRAM_OPTIONS -flto=auto)
endif()

# The build tree mirrors an installation, so programs find their levels in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/crownfire)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/levels ${PROJECT_BINARY_DIR}/share/crownfire/levels SYMBOLIC)

find_package(PkgConfig REQUIRED)

# Gives PkgConfig::<prefix>, or stops with one sentence if the library is missing or too old.
function(require_library prefix module floor)
    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${module}>=${floor})
    if(NOT ${prefix}_FOUND)
        execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${module}
                        OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        if(NOT found)
            set(found "no development files for it")
        endif()
        message(FATAL_ERROR "Crownfire needs ${module} ${floor} or newer, and this system has "
                            "${found} (see docs/installing.md).")
    endif()
endfunction()

# Beside each floor is what sets it.
require_library(CJSON libcjson 1.7.13) # cJSON_ParseWithLengthOpts
require_library(ENET libenet 1.3.13) # the oldest whose calls we keep to
require_library(LIBUV libuv 1.34) # uv_sleep
require_library(SODIUM libsodium 1.0.13) # Argon2id
require_library(UTF8PROC libutf8proc 2.2) # utf8proc_NFKC_Casefold
if(CROWNFIRE_SERVER)
    require_library(CURL libcurl 7.61) # CURLAUTH_BEARER
    require_library(LIBPQ libpq 9.2) # postgres:// URLs
    require_library(MICROHTTPD libmicrohttpd 0.9.71) # enum MHD_Result
    require_library(NETTLE nettle 3.4) # base64 as char
    require_library(PNG libpng 1.6) # the oldest whose calls we keep to
    require_library(SQLITE sqlite3 3.35) # RETURNING
    require_library(ZIP libzip 1.6) # zip_file_set_dostime
    # Debian's wslay has no pkg-config module.
    find_path(WSLAY_INCLUDE_DIR wslay/wslay.h)
    find_library(WSLAY_LIBRARY wslay)
    if(NOT WSLAY_INCLUDE_DIR OR NOT WSLAY_LIBRARY)
        message(FATAL_ERROR "Crownfire needs wslay, and this system has no development files for "
                            "it (see docs/installing.md).")
    endif()
endif()
if(CROWNFIRE_CLIENT)
    require_library(QRENCODE libqrencode 3.4) # the oldest whose calls we keep to
    require_library(SDL2 sdl2 2.0.18) # SDL_GetTicks64
    require_library(SDL2_TTF SDL2_ttf 2.0.18) # TTF_GlyphMetrics32
endif()
if(CROWNFIRE_EDITOR)
    require_library(GIO gio-2.0 2.68) # g_string_replace
    require_library(GTK gtk+-3.0 3.20) # GtkFileChooserNative
endif()

add_subdirectory(shared)
add_subdirectory(shared/json)
add_subdirectory(proto)
add_subdirectory(client)
if(CROWNFIRE_SERVER)
    if(CROWNFIRE_WEB)
        add_subdirectory(web)
    endif()
    add_subdirectory(server)
    add_subdirectory(tools)
elseif(CROWNFIRE_EDITOR)
    message(FATAL_ERROR "The editor needs CROWNFIRE_SERVER.")
endif()
add_subdirectory(packaging)

if(CROWNFIRE_SERVER AND CROWNFIRE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
