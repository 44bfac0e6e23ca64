/* definitions.c: asks for the name of a new sprite, enemy kind or behaviour, and adds it. */
#include "tools/editor/model/add_definition.h"
#include "tools/editor/ui/dialogs.h"
#include "tools/editor/ui/panels.h"

/* False if the author cancels. */
static bool ask_and_add(Editor *editor, const char *title, const char *section, DialogField *name)
{
    do {
        if (!dialog_fill_in(editor, title, "C_reate", name, 1)) {
            return false;
        }
        name->label = definition_add(editor->document, editor->catalogue, section, name->text);
    } while (name->label != NULL);
    return true;
}

void definitions_new_sprite(Editor *editor)
{
    DialogField name = {"Name", ""};

    if (ask_and_add(editor, "New sprite", "sprites", &name)) {
        sprite_panel_choose(editor->sprites, name.text);
        window_show(editor, TAB_SPRITES);
    }
}

void definitions_new_enemy(Editor *editor)
{
    ask_and_add(editor, "New enemy kind", "enemies", &(DialogField){"Name", ""});
}

void definitions_new_behavior(Editor *editor)
{
    ask_and_add(editor, "New behaviour", "behaviors", &(DialogField){"Name", ""});
}
