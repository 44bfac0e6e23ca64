# All that an editor does, without a window. It must not link GTK.
add_library(editor_model STATIC
    time_axis.c
    document.c
    drafts.c
    drag_origin.c
    recovery.c
    add_definition.c
    boss_start.c
    edits.c
    enemy_preview.c
    form.c
    form_notes.c
    json_path.c
    node_kinds.c
    outline.c
    shipped_json.c
    tree_edits.c
    level_copy.c
    level_file.c
    map_files.c
    map_legend.c
    terrain_stroke.c
    timeline_items.c
    playtest.c
    preview_player.c
    level_json.c
    row.c
    sprite_edits.c
    item_templates.c
    endless_export.c
    analysis.c
    level_text.c)
target_link_libraries(editor_model PUBLIC authoring client_core client_render PkgConfig::GIO PkgConfig::PNG)
