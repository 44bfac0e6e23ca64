add_library(proto STATIC
    protocol.c)
target_link_libraries(proto PUBLIC shared)
