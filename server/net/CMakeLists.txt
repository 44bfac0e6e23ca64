add_library(server_net STATIC
    batching.c
    gate.c
    port.c
    slot.c)
target_link_libraries(server_net PUBLIC rooms PkgConfig::ENET PRIVATE PkgConfig::LIBUV)
