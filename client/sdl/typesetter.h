/* typesetter.h: text in any script, each character in the best installed font that has it. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Typesetter Typesetter;

typedef struct TextStyle {
    int size; /* pixels */
    SDL_Color colour;
} TextStyle;

/* With no font on the machine, it draws nothing. */
Typesetter *typesetter_open(void);
void typesetter_close(Typesetter *typesetter);

/* Texts are valid UTF-8. How many bytes fit in `width`: whole characters, and words if it can. */
size_t typesetter_fit(Typesetter *typesetter, const char *text, int size, int width);
/* One line, on a clear surface that the caller frees. NULL if there is nothing to show. */
SDL_Surface *typesetter_set(Typesetter *typesetter, const char *text, size_t length,
                            TextStyle style);
/* From the top of such a surface. */
int typesetter_baseline(int size);
