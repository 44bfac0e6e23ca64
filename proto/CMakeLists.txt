add_library(proto STATIC
    assets.c
    changes.c
    control.c
    names.c
    play.c
    protocol.c
    scene_changes.c
    status_query.c
    wire.c)
target_link_libraries(proto PUBLIC shared PRIVATE PkgConfig::UTF8PROC)
