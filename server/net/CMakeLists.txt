add_library(server_net STATIC
    udp_server.c
    udp_port.c
    block_pool.c
    udp_peer.c)
target_link_libraries(server_net PUBLIC rooms PkgConfig::ENET PRIVATE PkgConfig::LIBUV)

# Apart, since it replaces two of ENet's functions for a whole program.
add_library(batching OBJECT batching.c)
target_link_libraries(batching PRIVATE PkgConfig::ENET)
