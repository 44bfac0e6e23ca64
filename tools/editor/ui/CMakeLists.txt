# All but main(), so that a benchmark can drive the real window.
add_library(editor_ui STATIC
    actions.c
    background.c
    chart.c
    chart_paint.c
    definitions.c
    dialogs.c
    drafts_panel.c
    enemies_panel.c
    enemy_screen.c
    outline_view.c
    tree_actions.c
    editor.c
    files.c
    timeline_drag.c
    inspector.c
    pack_action.c
    paint.c
    play_action.c
    preview.c
    problems.c
    sprite_panel.c
    stand_in_controls.c
    palette_panel.c
    terrain_tools.c
    timeline_panel.c
    widgets.c
    window.c)
target_link_libraries(editor_ui PUBLIC editor_model PkgConfig::GTK)
# GTK decides each callback's parameters.
target_compile_options(editor_ui PRIVATE -Wno-unused-parameter)
