/* key_question.h: asks the player what to do about a server whose key has changed. */
#pragma once

#include "client/menu/menu.h"
#include "proto/identity.h"

/* Fills a menu that has no rows yet. True if the player has just chosen to trust the new key. */
bool key_question_lay_out(Menu *menu, Key new_key);
