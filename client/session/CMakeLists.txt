add_library(client_session STATIC
    address.c
    query.c
    session.c)
target_link_libraries(client_session PUBLIC client_core PRIVATE PkgConfig::UTF8PROC)
