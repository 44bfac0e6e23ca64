pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0>=2.68)

# All that an editor does, without a window. It must not link GTK.
add_library(editor_model STATIC
    axis.c
    document.c
    edits.c
    form.c
    level_file.c
    pieces.c
    playtest.c
    projector.c
    records.c
    row.c
    stencils.c
    stretch.c
    study.c
    tidy.c)
target_link_libraries(editor_model PUBLIC authoring client_core client_render PkgConfig::GIO)
