add_subdirectory(sim)
add_subdirectory(content)
add_subdirectory(rooms)
