add_library(venue STATIC
    ../support/process.c
    ../support/raw_peer.c
    ../support/router.c
    ../support/venue.c)
target_compile_definitions(venue PRIVATE PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(venue PUBLIC
    autopilot client_net PkgConfig::CJSON PkgConfig::CMOCKA PkgConfig::ENET)
add_dependencies(venue crownfire-server crownfire-tool)

add_library(web STATIC ../support/web.c)
target_link_libraries(web PUBLIC venue ops_client)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
add_library(mock_sidecar STATIC ../support/mock_sidecar.c)
target_link_libraries(mock_sidecar PUBLIC venue PkgConfig::MICROHTTPD)

crownfire_test(admin web)
crownfire_test(agones web mock_sidecar)
crownfire_test(agones_health mock_sidecar ops rig)
crownfire_test(api web)
crownfire_test(bad_packets venue)
crownfire_test(balance_command venue)
crownfire_test(bot_command venue)
crownfire_test(http web ops)
crownfire_test(logging venue)
crownfire_test(reconnecting venue)
crownfire_test(recorded_client venue PkgConfig::SODIUM)
crownfire_test(page web)
crownfire_test(refusals venue)
crownfire_test(reloading venue)
crownfire_test(server_life venue)
crownfire_test(server_settings venue)
crownfire_test(shared_run venue)

add_library(sprints STATIC ../support/sprints.c)
target_link_libraries(sprints PUBLIC databases store web)
crownfire_test(kill sprints)
crownfire_test(restart sprints)
crownfire_test(shared_database sprints)
crownfire_test(storage_faults sprints)
crownfire_test(verify vault venue)

if(CROWNFIRE_EDITOR AND CROWNFIRE_CLIENT)
    pkg_check_modules(MONITOR REQUIRED IMPORTED_TARGET gio-2.0 x11)
    add_library(monitor STATIC ../support/monitor.c)
    target_link_libraries(monitor PUBLIC venue PkgConfig::MONITOR)
    crownfire_test(editor monitor)
    add_dependencies(editor_test crownfire crownfire-editor)
endif()
