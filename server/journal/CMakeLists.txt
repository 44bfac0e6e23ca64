add_library(journal STATIC
    reader.c
    record.c
    content_bundle.c
    rules_codec.c
    run.c
    run_state.c
    stage_codec.c)
target_link_libraries(journal PUBLIC proto sim)
