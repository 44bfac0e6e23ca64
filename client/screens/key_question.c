#include "client/screens/key_question.h"

#include "client/render/text.h"

enum { SHOWN_DIGITS = 16 };

bool key_question_lay_out(Menu *menu, Key new_key)
{
    char digits[KEY_TEXT_SIZE];

    key_to_text(&new_key, digits);
    menu->title = label_of("Key changed");
    menu_message(menu, "Not the server that you knew.");
    menu->leaving |=
        menu_button(menu, "Stay away", "", disconnect_sentence(DISCONNECT_KEY_CHANGED));
    bool is_trusted = menu_button(
        menu, "Trust new key", "",
        "Only if the host says that it is theirs. The server prints it when it starts.");
    sidebar_explain(&menu->sidebar, "The new key begins",
                    label_of("%.*s", SHOWN_DIGITS, digits).text);
    return is_trusted;
}
