pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET fontconfig)

# All but main(), so that tests can run the real client on a clock of their own.
add_library(client_sdl STATIC
    app.c
    devices.c
    pads.c
    side_panel.c
    audio_output.c
    touch.c
    typesetter.c
    window.c)
target_link_libraries(client_sdl
    PUBLIC client_screens PkgConfig::SDL2 PkgConfig::SDL2_TTF
    PRIVATE PkgConfig::FONTCONFIG PkgConfig::UTF8PROC)

add_executable(crownfire main.c)
target_link_libraries(crownfire PRIVATE client_sdl)
