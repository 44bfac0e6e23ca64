# The bots use this too.
add_library(websocket_stream STATIC websocket_stream.c)
target_link_libraries(websocket_stream PUBLIC proto PRIVATE ${WSLAY_LIBRARY})
target_include_directories(websocket_stream SYSTEM PRIVATE ${WSLAY_INCLUDE_DIR})

add_library(server_net STATIC
    transports.c
    udp_port.c
    udp_transport.c
    websocket_transport.c)
target_link_libraries(server_net PUBLIC edge PkgConfig::ENET PRIVATE websocket_stream PkgConfig::LIBUV)

# A program with server_net links one of these. The first replaces two of ENet's functions.
add_library(batching OBJECT batching.c)
target_link_libraries(batching PRIVATE PkgConfig::ENET)
add_library(batching_off OBJECT batching_off.c)
target_link_libraries(batching_off PRIVATE PkgConfig::ENET)
