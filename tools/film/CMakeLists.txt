find_package(GIF 5.1 REQUIRED)

add_library(film STATIC gif_writer.c)
target_link_libraries(film PUBLIC client_render GIF::GIF)
