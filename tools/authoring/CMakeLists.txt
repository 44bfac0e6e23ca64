add_library(authoring STATIC
    run_summary.c
    map_route.c
    plot.c
    dry_run.c
    dry_run_warnings.c
    schema.c
    svg.c)
target_link_libraries(authoring PUBLIC content)
