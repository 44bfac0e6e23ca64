add_library(client_menu STATIC
    cursor.c
    keypad.c
    menu.c
    menu_picture.c
    sidebar.c
    title_picture.c)
target_link_libraries(client_menu PUBLIC client_render)
