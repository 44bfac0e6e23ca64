add_subdirectory(model)
add_subdirectory(ui)

add_executable(crownfire-editor main.c)
target_link_libraries(crownfire-editor PRIVATE editor_ui)
