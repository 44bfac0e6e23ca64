add_library(client_profile STATIC
    key_file.c
    settings.c)
target_link_libraries(client_profile PUBLIC client_net client_render PRIVATE PkgConfig::CJSON)
