add_library(content STATIC
    idle_warnings.c
    no_effect_warnings.c
    timeline_warnings.c
    behaviors.c
    builder.c
    catalogue.c
    commands.c
    content.c
    guns.c
    image.c
    enemy_kinds.c
    level.c
    level_list.c
    maps.c
    mechanics.c
    name_table.c
    named_file.c
    nodes.c
    pack.c
    pack_install.c
    pack_make.c
    pack_manifest.c
    pack_zip.c
    paths.c
    dynamic_array.c
    rules.c
    schedule.c
    spawns.c
    sprites.c
    units.c)
target_link_libraries(content PUBLIC json sim PkgConfig::CJSON PkgConfig::PNG PkgConfig::UTF8PROC
    PkgConfig::ZIP m)
# Rows of the format's tables leave out the fields that they do not need.
target_compile_options(content PRIVATE -Wno-missing-field-initializers)
