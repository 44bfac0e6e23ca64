add_library(proto STATIC
    protocol.c
    status_query.c)
target_link_libraries(proto PUBLIC shared)
