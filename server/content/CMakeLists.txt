add_library(content STATIC
    advice.c
    behaviors.c
    builder.c
    catalogue.c
    commands.c
    conform.c
    content.c
    guns.c
    image.c
    json.c
    kinds.c
    level.c
    maps.c
    names.c
    nodes.c
    pile.c
    report.c
    rules.c
    schedule.c
    spawns.c
    sprites.c
    units.c
    value.c
    words.c)
target_link_libraries(content PUBLIC sim PkgConfig::CJSON PkgConfig::PNG PkgConfig::UTF8PROC m)
# Rows of the format's tables leave out the fields that they do not need.
target_compile_options(content PRIVATE -Wno-missing-field-initializers)
