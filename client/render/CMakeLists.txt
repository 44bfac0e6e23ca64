add_library(client_render STATIC
    actors.c
    banners.c
    beacons.c
    effects.c
    font.c
    frame.c
    hud.c
    legs.c
    palette.c
    panels.c
    popups.c
    renderer.c
    results.c
    scenery.c
    signals.c
    text.c)
target_link_libraries(client_render PUBLIC shared m PRIVATE PkgConfig::UTF8PROC)
