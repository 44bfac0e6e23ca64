add_library(client_profile STATIC
    key_file.c
    settings.c)
target_link_libraries(client_profile PUBLIC client_platform client_render client_session PRIVATE PkgConfig::CJSON)
