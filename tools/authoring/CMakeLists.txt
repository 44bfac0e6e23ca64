add_library(authoring STATIC
    outline.c
    passage.c
    plot.c
    rehearsal.c
    review.c
    schema.c
    svg.c)
target_link_libraries(authoring PUBLIC content)
