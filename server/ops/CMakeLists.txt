# What crownfire-tool needs too.
add_library(ops_client STATIC fetch.c token.c)
# libcurl is not linked: fetch.c loads it when it is wanted.
target_include_directories(ops_client SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
target_link_libraries(ops_client PRIVATE shared PkgConfig::SODIUM ${CMAKE_DL_LIBS})

add_library(ops STATIC
    admin_body.c
    admin_routes.c
    agones.c
    api.c
    call.c
    http.c
    http_connections.c
    http_upgrade.c
    level_routes.c
    live_routes.c
    log_writer.c
    metrics.c
    page.c
    play_page.c
    score_routes.c
    relay.c
    relay_header.c
    room_counter.c
    room_list_cache.c
    sidecar.c
    tcp_listener.c
    trusted_proxies.c)
target_link_libraries(ops
    PUBLIC ops_client edge fleet rooms store PkgConfig::CJSON PkgConfig::LIBUV
    PRIVATE content PkgConfig::MICROHTTPD PkgConfig::NETTLE PkgConfig::SODIUM)

# Each of the page's files becomes a row of the table in page.c.
file(GLOB page_files CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
set(rows "")
foreach(path ${page_files})
    get_filename_component(name ${path} NAME)
    file(READ ${path} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    file(SIZE ${path} size)
    string(APPEND rows "{\"${name}\", {(const uint8_t[]){${bytes}}, ${size}}},\n")
endforeach()
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/page_files.inc CONTENT "${rows}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
target_include_directories(ops PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(CROWNFIRE_WEB)
    add_dependencies(ops browser_client)
    set_source_files_properties(play_page.c PROPERTIES
        COMPILE_DEFINITIONS WITH_BROWSER_CLIENT INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/web)
endif()
