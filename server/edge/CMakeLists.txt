add_library(edge STATIC edge.c)
target_link_libraries(edge PUBLIC rooms)
