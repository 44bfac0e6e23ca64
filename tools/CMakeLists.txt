add_subdirectory(authoring)
add_subdirectory(bots)
add_subdirectory(film)
if(CROWNFIRE_EDITOR)
    add_subdirectory(editor)
endif()

add_library(websocket_client STATIC bots/websocket_client.c)
target_link_libraries(websocket_client PUBLIC client_session PRIVATE websocket_stream PkgConfig::NETTLE)

add_executable(crownfire-tool
    bots/swarm.c
    commands/admin.c
    commands/balance.c
    commands/bot.c
    commands/check.c
    commands/copy.c
    commands/gif.c
    commands/map.c
    commands/pack.c
    commands/plot.c
    commands/restore.c
    commands/schema.c
    commands/server_location.c
    commands/status.c
    commands/level_input.c
    commands/trace.c
    commands/verify.c
    commands/waves.c
    main.c)
target_link_libraries(crownfire-tool PRIVATE
    authoring
    autopilot
    client_net
    film
    rig
    ops_client
    setting_sources
    store
    websocket_client
    shared)
target_link_options(crownfire-tool PRIVATE ${WHOLE_PROGRAM_OPTIONS})
