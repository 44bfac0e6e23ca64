# Builds the browser client, and turns its files into play_files.inc for the server to include.
include(ExternalProject)

set(CROWNFIRE_WEB_SOURCES ${PROJECT_BINARY_DIR}/web-sources CACHE PATH
    "Has the sources of cjson, libsodium and utf8proc, in folders of those names")
find_program(WASM_CLANG clang REQUIRED)
find_program(ESBUILD esbuild REQUIRED)
find_program(GZIP gzip REQUIRED)
find_path(QRCODE_MODULES qrcode-generator/qrcode.js PATHS /usr/share/nodejs REQUIRED)
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-web-sources ${CROWNFIRE_WEB_SOURCES}
                COMMAND_ERROR_IS_FATAL ANY)

set(out ${CMAKE_CURRENT_BINARY_DIR})
ExternalProject_Add(browser_module
    SOURCE_DIR ${PROJECT_SOURCE_DIR}/client/browser
    BINARY_DIR ${out}/module
    CMAKE_ARGS --log-level=WARNING
        -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=${WASM_CLANG}
        -DCMAKE_C_COMPILER_TARGET=wasm32-wasi
        -DCMAKE_C_FLAGS= -DCMAKE_EXE_LINKER_FLAGS= # the environment's are for this machine
        -DLIBRARY_SOURCES=${CROWNFIRE_WEB_SOURCES} -DCROWNFIRE_VERSION=${PROJECT_VERSION}
        -DCROWNFIRE_WERROR=${CROWNFIRE_WERROR}
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${out}/module/play.wasm
    INSTALL_COMMAND "")

file(GLOB sources CONFIGURE_DEPENDS play/*)
add_custom_command(
    OUTPUT play.js play.css
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${QRCODE_MODULES}
        ${ESBUILD} play=play/main.ts play=play/play.css --outdir=${out} --bundle --minify
        --format=esm --target=es2020 --log-level=warning
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${sources})

set(notices play/notices.txt ${CROWNFIRE_WEB_SOURCES}/cjson/LICENSE
    ${CROWNFIRE_WEB_SOURCES}/libsodium/LICENSE ${CROWNFIRE_WEB_SOURCES}/utf8proc/LICENSE.md)
add_custom_command(
    OUTPUT play.txt
    COMMAND ${CMAKE_COMMAND} -E cat ${notices} > ${out}/play.txt
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${notices})

set(files ${CMAKE_CURRENT_SOURCE_DIR}/play/play.html ${out}/play.css ${out}/play.js
    ${out}/play.txt ${out}/module/play.wasm)
add_custom_command(
    OUTPUT play_files.inc
    COMMAND ${CMAKE_COMMAND} -DGZIP=${GZIP} "-DFILES=${files}"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${files} embed.cmake browser_module
    VERBATIM)
add_custom_target(browser_client DEPENDS play_files.inc)
