#include "tools/editor/model/map_legend.h"

#include <stdlib.h>
#include <string.h>

#define OPAQUE 0xFF000000U

enum { RGB_MASK = 0xFFFFFF, ALPHA_SHIFT = 31 };

MapColours map_colours_read(const cJSON *map)
{
    static const char *const meanings[] = {[CELL_EMPTY] = "empty",
                                           [CELL_WHITE] = "white",
                                           [CELL_BLACK] = "black",
                                           [CELL_ENEMY] = "enemy"};
    const cJSON *legend = member(map, "legend");
    MapColours colours = {0};

    for (const cJSON *entry = cJSON_IsObject(legend) ? legend->child : NULL;
         entry != NULL && colours.legend.count < LEGEND_ENTRY_MAX; entry = entry->next) {
        const char *meaning = cJSON_IsString(entry) ? entry->valuestring : meanings[CELL_ENEMY];
        for (Cell cell = 0; entry->string[0] == '#' && cell < COUNT_OF(meanings); cell++) {
            if (g_ascii_strcasecmp(meaning, meanings[cell]) == 0) {
                colours.enemies[colours.legend.count] = member_text(entry, "enemyId", "");
                colours.legend.entries[colours.legend.count++] =
                    (LegendEntry){(uint32_t)strtoul(entry->string + 1, NULL, 16), cell};
            }
        }
    }
    return colours;
}

bool map_colours_match(const MapColours *colours, const Image *image, uint32_t pixel, Brush brush)
{
    int entry = image->entries[pixel] - 1;
    bool is_stray =
        image->cells[pixel] == CELL_EMPTY && entry < 0 && image->colours[pixel] >> ALPHA_SHIFT;

    return image->cells[pixel] == brush.cell && !is_stray &&
           g_ascii_strcasecmp(entry < 0 ? "" : colours->enemies[entry], brush.enemy) == 0;
}

static bool is_listed(const Legend *legend, uint32_t colour)
{
    for (uint32_t i = 0; i < legend->count; i++) {
        if (legend->entries[i].colour == colour) {
            return true;
        }
    }
    return false;
}

/* Among the oranges, which are enemies without a legend too, and far apart at first. */
static uint32_t unused_colour(const Legend *legend, const Image *image)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    uint32_t colour = 0;

    for (uint32_t i = 0; i < image->rows * image->columns; i++) {
        g_hash_table_add(used, GUINT_TO_POINTER(image->colours[i] & RGB_MASK));
    }
    for (uint32_t i = 1; colour == 0 || is_listed(legend, colour) ||
                         g_hash_table_contains(used, GUINT_TO_POINTER(colour));
         i++) {
        colour = (0xFF0000 - (i >> 12 << 16)) | (i * 97 & 0xFF) << 8 | (i >> 8 & 0xF);
    }
    return colour;
}

uint32_t map_colours_choose(const MapColours *colours, const Image *image, Brush brush,
                            bool *is_new)
{
    static const uint32_t usual[] = {
        [CELL_WHITE] = 0xFFFFFF, [CELL_BLACK] = 0x000000, [CELL_ENEMY] = 0xFF0000};
    const Legend *legend = &colours->legend;

    *is_new = false;
    for (uint32_t i = 0; i < legend->count; i++) {
        if (legend->entries[i].cell == brush.cell &&
            g_ascii_strcasecmp(colours->enemies[i], brush.enemy) == 0) {
            return OPAQUE | legend->entries[i].colour;
        }
    }
    if (brush.cell == CELL_EMPTY) {
        return 0;
    }
    if (brush.enemy[0] != '\0') {
        *is_new = true;
        return OPAQUE | unused_colour(legend, image);
    }
    /* The default rule ignores the low four bits of green and of blue. */
    uint32_t colour = usual[brush.cell];
    for (uint32_t i = 1; is_listed(legend, colour); i++) {
        colour = usual[brush.cell] ^ (i >> 4 << 8 | (i & 0xF));
    }
    return OPAQUE | colour;
}

void map_legend_add(cJSON *map, uint32_t colour, const char *enemy)
{
    g_autofree char *key = g_strdup_printf("#%06x", colour & RGB_MASK);
    cJSON *entry = cJSON_CreateObject();

    if (member(map, "legend") == NULL) {
        cJSON_AddObjectToObject(map, "legend");
    }
    cJSON_AddStringToObject(entry, "enemyId", enemy);
    member_set(member(map, "legend"), key, entry);
}
