add_library(client_menu STATIC
    cursor.c
    keypad.c
    menu.c
    menu_draw.c
    sidebar.c
    title_draw.c)
target_link_libraries(client_menu PUBLIC client_render)
