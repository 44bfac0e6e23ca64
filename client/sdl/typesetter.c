#include "client/sdl/typesetter.h"

#include "shared/memory.h"
#include "shared/numbers.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { OPEN_FONT_MAX = 32, RUN_MAX = 64 };

typedef struct OpenFont {
    int face, size; /* a size of 0 marks a free place */
    TTF_Font *font;
} OpenFont;

struct Typesetter {
    FcConfig *config;
    FcFontSet *faces; /* best first */
    OpenFont fonts[OPEN_FONT_MAX];
    int next_font;
};

/* Consecutive characters of one font, script and direction. */
typedef struct FontRun {
    int face;
    const char *script;
    bool right_to_left;
    size_t length;
} FontRun;

/* Scripts whose letters join or change places. SDL_ttf shapes them only if it is told the script.
 */
static const struct {
    int32_t first, last;
    const char *tag;
} scripts[] = {
    {0x0590, 0x05FF, "Hebr"}, {0x0600, 0x06FF, "Arab"}, {0x0700, 0x074F, "Syrc"},
    {0x0750, 0x077F, "Arab"}, {0x0780, 0x07BF, "Thaa"}, {0x07C0, 0x07FF, "Nkoo"},
    {0x0900, 0x097F, "Deva"}, {0x0980, 0x09FF, "Beng"}, {0x0A00, 0x0A7F, "Guru"},
    {0x0A80, 0x0AFF, "Gujr"}, {0x0B00, 0x0B7F, "Orya"}, {0x0B80, 0x0BFF, "Taml"},
    {0x0C00, 0x0C7F, "Telu"}, {0x0C80, 0x0CFF, "Knda"}, {0x0D00, 0x0D7F, "Mlym"},
    {0x0D80, 0x0DFF, "Sinh"}, {0x0E00, 0x0E7F, "Thai"}, {0x0E80, 0x0EFF, "Laoo"},
    {0x0F00, 0x0FFF, "Tibt"}, {0x1000, 0x109F, "Mymr"}, {0x1780, 0x17FF, "Khmr"},
};

Typesetter *typesetter_open(void)
{
    Typesetter *typesetter = allocate(1, sizeof *typesetter);
    FcPattern *pattern = FcNameParse((const FcChar8 *)"sans-serif:scalable=true");
    FcResult result = FcResultMatch;

    typesetter->config = FcInitLoadConfigAndFonts();
    if (TTF_Init() == 0 && typesetter->config != NULL) {
        FcConfigSubstitute(typesetter->config, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        typesetter->faces = FcFontSort(typesetter->config, pattern, FcTrue, NULL, &result);
    }
    FcPatternDestroy(pattern);
    return typesetter;
}

void typesetter_close(Typesetter *typesetter)
{
    for (int i = 0; i < OPEN_FONT_MAX; i++) {
        TTF_CloseFont(typesetter->fonts[i].font);
    }
    if (typesetter->faces != NULL) {
        FcFontSetDestroy(typesetter->faces);
    }
    if (typesetter->config != NULL) {
        FcConfigDestroy(typesetter->config);
    }
    FcFini();
    TTF_Quit();
    free(typesetter);
}

/* The first face if none has it, which then draws its own empty box. */
static int face_for(const Typesetter *typesetter, int32_t character)
{
    for (int face = 0; typesetter->faces != NULL && face < typesetter->faces->nfont; face++) {
        FcCharSet *has = NULL;
        if (FcPatternGetCharSet(typesetter->faces->fonts[face], FC_CHARSET, 0, &has) ==
                FcResultMatch &&
            FcCharSetHasChar(has, (FcChar32)character)) {
            return face;
        }
    }
    return 0;
}

/* May be NULL. Valid until the next call. */
static TTF_Font *font_of(Typesetter *typesetter, int face, int size)
{
    FcChar8 *path = NULL;
    int index = 0;

    for (const OpenFont *open = typesetter->fonts; open < typesetter->fonts + OPEN_FONT_MAX;
         open++) {
        if (open->face == face && open->size == size) {
            return open->font;
        }
    }
    if (typesetter->faces == NULL || face >= typesetter->faces->nfont) {
        return NULL;
    }
    OpenFont *open = &typesetter->fonts[typesetter->next_font];
    typesetter->next_font = (typesetter->next_font + 1) % OPEN_FONT_MAX;
    FcPatternGetString(typesetter->faces->fonts[face], FC_FILE, 0, &path);
    FcPatternGetInteger(typesetter->faces->fonts[face], FC_INDEX, 0, &index);
    TTF_CloseFont(open->font);
    *open = (OpenFont){face, size, TTF_OpenFontIndex((const char *)path, size, index)};
    return open->font;
}

static size_t decode(const char *text, int32_t *character)
{
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, character);
    return size > 0 ? (size_t)size : 1;
}

size_t typesetter_fit(Typesetter *typesetter, const char *text, int size, int width)
{
    size_t length = 0;
    size_t last_break = 0;

    for (int used = 0; text[length] != '\0';) {
        int32_t character = 0;
        size_t bytes = decode(text + length, &character);
        TTF_Font *font = font_of(typesetter, face_for(typesetter, character), size);
        int advance = 0;

        if (font != NULL) {
            TTF_GlyphMetrics32(font, (Uint32)character, NULL, NULL, NULL, NULL, &advance);
        }
        used += min_int(advance, 2 * size);
        if (used > width && length > 0 && character != ' ') {
            return last_break > 0 ? last_break : length;
        }
        length += bytes;
        last_break = character == ' ' || character == '/' ? length : last_break;
    }
    return length;
}

static FontRun run_of(const Typesetter *typesetter, int32_t character)
{
    int direction = utf8proc_get_property(character)->bidi_class;
    FontRun run = {face_for(typesetter, character), "Zyyy",
                   direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL, 0};

    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        if (character >= scripts[i].first && character <= scripts[i].last) {
            run.script = scripts[i].tag;
        }
    }
    return run;
}

/* Spaces, accents and joiners belong with the letter before them. */
static FontRun take_run(const Typesetter *typesetter, const char *text, size_t length)
{
    int32_t character = 0;
    size_t bytes = decode(text, &character);
    FontRun run = run_of(typesetter, character);

    for (run.length = bytes; run.length < length; run.length += bytes) {
        bytes = decode(text + run.length, &character);
        FontRun next = run_of(typesetter, character);
        bool follows = character == ' ' || utf8proc_charwidth(character) == 0;
        if (!follows && (next.face != run.face || next.script != run.script ||
                         next.right_to_left != run.right_to_left)) {
            break;
        }
    }
    return run;
}

int typesetter_baseline(int size)
{
    return size * 6 / 5;
}

typedef struct TextSurface {
    SDL_Surface *surface;
    SDL_Rect place;
} TextSurface;

static void set_shaping(TTF_Font *font, FontRun run)
{
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    TTF_SetFontDirection(font, run.right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SetFontScriptName(font, run.script);
#else
    /* 2.0.18 has one setting for all fonts, in HarfBuzz's own numbers. */
    enum { HARFBUZZ_LTR = 4, HARFBUZZ_RTL = 5 };
    const char *tag = run.script;

    (void)font;
    TTF_SetDirection(run.right_to_left ? HARFBUZZ_RTL : HARFBUZZ_LTR);
    TTF_SetScript(tag[0] << 24 | tag[1] << 16 | tag[2] << 8 | tag[3]);
#endif
}

static TextSurface set_run(Typesetter *typesetter, const char *text, FontRun run, TextStyle style)
{
    TTF_Font *font = font_of(typesetter, run.face, style.size);
    TextSurface piece = {0};

    if (font == NULL) {
        return piece;
    }
    char *own = SDL_memcpy(allocate(run.length + 1, 1), text, run.length);
    set_shaping(font, run);
    piece.surface = TTF_RenderUTF8_Blended(font, own, style.colour);
    free(own);
    if (piece.surface != NULL) {
        /* Colour emoji come in one size, which is huge. */
        int height = TTF_FontHeight(font);
        int wanted = height > 3 * style.size ? style.size * 6 / 5 : height;
        piece.place = (SDL_Rect){
            0, typesetter_baseline(style.size) - TTF_FontAscent(font) * wanted / max_int(height, 1),
            piece.surface->w * wanted / max_int(height, 1),
            piece.surface->h * wanted / max_int(height, 1)};
    }
    return piece;
}

SDL_Surface *typesetter_set(Typesetter *typesetter, const char *text, size_t length,
                            TextStyle style)
{
    TextSurface pieces[RUN_MAX];
    int count = 0;
    int width = 0;
    bool right_to_left = false;

    for (size_t done = 0; done < length && count < RUN_MAX; count++) {
        FontRun run = take_run(typesetter, text + done, length - done);
        right_to_left |= count == 0 && run.right_to_left;
        pieces[count] = set_run(typesetter, text + done, run, style);
        pieces[count].place.x = width;
        width += pieces[count].place.w;
        done += run.length;
    }
    SDL_Surface *line = width == 0 ? NULL
                                   : SDL_CreateRGBSurfaceWithFormat(0, width, 2 * style.size, 32,
                                                                    SDL_PIXELFORMAT_ARGB8888);

    for (TextSurface *piece = pieces; piece < pieces + count; piece++) {
        if (line != NULL && piece->surface != NULL) {
            piece->place.x =
                right_to_left ? width - piece->place.x - piece->place.w : piece->place.x;
            SDL_SetSurfaceBlendMode(piece->surface, SDL_BLENDMODE_NONE);
            SDL_BlitScaled(piece->surface, NULL, line, &piece->place);
        }
        SDL_FreeSurface(piece->surface);
    }
    return line;
}
