add_library(client_session STATIC
    address.c
    client_encryption.c
    dial_plan.c
    protocol_choice.c
    query.c
    server_trust.c
    session.c
    websocket_url.c)
target_link_libraries(client_session PUBLIC client_core PRIVATE PkgConfig::UTF8PROC)
