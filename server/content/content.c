#include "server/content/content.h"

#include "server/content/level_list.h"
#include "server/content/pack.h"
#include "shared/json/value.h"
#include "shared/places.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* The generated modes come first, in Mode's order. */
enum { FIRST_LEVEL = MODE_COUNT - 1 };

/* Modes, the campaign, extra levels, and last the chosen level. */
struct Content {
    atomic_int references;
    Level **levels;
    Stage *stages;     /* a copy of each level's, since a playlist needs them in a row */
    uint32_t *lengths; /* the stages that each one's name plays; 0 further into a host's campaign */
    char **files;      /* the level, campaign or pack that each came from; NULL for a mode */
    Stage *offers;     /* a copy of each stage that has a name, up to the chosen level */
    uint32_t count, offer_count;
    uint32_t campaign_end, extras_end;
    bool is_chosen_by_name;
};

/* False, and nothing is added, for NULL. */
static bool add(Content *content, Level *level, const char *file)
{
    if (level == NULL) {
        return false;
    }
    content->levels = reallocate(content->levels, content->count + 1, sizeof(Level *));
    content->stages = reallocate(content->stages, content->count + 1, sizeof(Stage));
    content->lengths = reallocate(content->lengths, content->count + 1, sizeof(uint32_t));
    content->files = reallocate(content->files, content->count + 1, sizeof(char *));
    content->lengths[content->count] = 1;
    content->files[content->count] = file == NULL ? NULL : strdup(file);
    content->levels[content->count] = level;
    content->stages[content->count++] = level->stage;
    return true;
}

/* False for an empty list. */
static bool add_list(Content *content, LevelList list, const char *file)
{
    for (uint32_t i = 0; i < list.count; i++) {
        add(content, list.levels[i], file);
        content->lengths[content->count - 1] = i == 0 ? list.count : 0;
    }
    return list.count != 0;
}

static Index find(const Content *content, uint32_t from, uint32_t end, const char *id)
{
    for (uint32_t i = from; i < end; i++) {
        if (content->lengths[i] != 0 && strcasecmp(content->stages[i].id, id) == 0) {
            return (Index)i;
        }
    }
    return NO_INDEX;
}

static Index find_by_name(const Content *content, const char *name)
{
    Index found = find(content, FIRST_LEVEL, content->count, name);

    if (found == NO_INDEX && strchr(name, '/') == NULL) {
        char *id = level_id(name);
        found = find(content, FIRST_LEVEL, content->count, id);
        free(id);
    }
    return found;
}

static bool add_shipped(Content *content, const Catalogue *catalogue, const char *shipped_dir,
                        Report *report)
{
    char *folder = places_join(shipped_dir, "campaign");
    bool sound = true;

    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        sound = (mode == MODE_CAMPAIGN ||
                 add(content, level_for_mode(catalogue, mode, report), NULL)) &&
                sound;
    }
    FOR_EACH_ITEM (name, catalogue->campaign) {
        char *path = places_join(folder, name->text);
        sound = add(content, level_load(catalogue, path, report), path) && sound;
        free(path);
    }
    content->campaign_end = content->count;
    free(folder);
    return sound;
}

/* Shares the levels that begin at `found`, which may be NO_INDEX. */
static LevelList list_at(const Content *content, Index found)
{
    LevelList list = {.count = found == NO_INDEX ? 0 : content->lengths[found]};

    for (uint32_t i = 0; i < list.count; i++) {
        list.levels[i] = level_retain(content->levels[(uint32_t)found + i]);
    }
    return list;
}

static LevelList earlier_version(const Content *previous, const char *id)
{
    return list_at(previous, previous == NULL ? NO_INDEX
                                              : find(previous, previous->campaign_end,
                                                     previous->extras_end, id));
}

static void add_extra(Content *content, const Catalogue *catalogue, const char *path,
                      const Content *previous, Report *report)
{
    char *id = level_id(path);
    struct stat status;

    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        report_add(report, SEVERITY_WARNING, path, "", "left out: it is not an ordinary file");
    } else if (find(content, FIRST_LEVEL, content->count, id) != NO_INDEX) {
        report_add(report, SEVERITY_WARNING, path, "", "left out: another level has this name");
    } else if (!add_list(content, level_list_load(catalogue, path, report), path)) {
        add_list(content, earlier_version(previous, id), path);
    }
    free(id);
}

/* Editors keep their own files under names that begin with a dot. */
static int is_level_file(const struct dirent *entry)
{
    const char *name = entry->d_name;

    return name[0] != '.' && fnmatch("*.schema.json", name, 0) != 0 &&
           (fnmatch("*.json", name, FNM_CASEFOLD) == 0 || pack_has_suffix(name));
}

static void add_extras(Content *content, const Catalogue *catalogue, const char *folder,
                       const Content *previous, Report *report)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_level_file, alphasort);

    if (count < 0 && errno != ENOENT) {
        report_add(report, SEVERITY_WARNING, folder, "", "cannot read the folder: %s",
                   strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        char *path = places_join(folder, entries[i]->d_name);
        add_extra(content, catalogue, path, previous, report);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

/* A file that goes missing between loads is an error, even if a level has its name. */
static bool add_chosen(Content *content, const Catalogue *catalogue, const char *path,
                       const Content *previous, Report *report)
{
    struct stat status;
    bool may_be_name = previous != NULL ? previous->is_chosen_by_name
                                        : stat(path, &status) != 0 || S_ISDIR(status.st_mode);
    Index found = may_be_name ? find_by_name(content, path) : NO_INDEX;

    content->is_chosen_by_name = found != NO_INDEX;
    return add_list(content,
                    found != NO_INDEX ? list_at(content, found)
                                      : level_list_load(catalogue, path, report),
                    path);
}

static void list_offers(Content *content)
{
    content->offers = allocate(content->count + 1, sizeof(Stage));
    for (uint32_t i = FIRST_LEVEL; i < content->extras_end; i++) {
        if (content->lengths[i] != 0) {
            content->offers[content->offer_count++] = content->stages[i];
        }
    }
}

Content *content_load(const ContentSources *sources, Content *previous, Report *report)
{
    Catalogue *catalogue = catalogue_load(sources->shipped_dir, report);
    if (catalogue == NULL) {
        return NULL;
    }
    Content *content = allocate(1, sizeof *content);
    atomic_init(&content->references, 1);

    bool sound = add_shipped(content, catalogue, sources->shipped_dir, report);
    if (sound && sources->extra_dir != NULL) {
        add_extras(content, catalogue, sources->extra_dir, previous, report);
    }
    content->extras_end = content->count;
    list_offers(content);
    if (sources->level_file != NULL) {
        sound = add_chosen(content, catalogue, sources->level_file, previous, report) && sound;
    }
    catalogue_free(catalogue);
    if (!sound) {
        content_release(content);
        return NULL;
    }
    return content;
}

Content *content_retain(Content *content)
{
    content->references++;
    return content;
}

void content_release(Content *content)
{
    if (content == NULL || --content->references != 0) {
        return;
    }
    for (uint32_t i = 0; i < content->count; i++) {
        level_release(content->levels[i]);
        free(content->files[i]);
    }
    free(content->files);
    free(content->levels);
    free(content->stages);
    free(content->lengths);
    free(content->offers);
    free(content);
}

static Playlist playlist(const Content *content, uint32_t from, uint32_t end)
{
    return (Playlist){from == end ? NULL : &content->stages[from], end - from};
}

Playlist content_mode(const Content *content, Mode mode)
{
    uint32_t place = mode < MODE_CAMPAIGN ? mode : mode - 1;
    return mode == MODE_CAMPAIGN ? playlist(content, FIRST_LEVEL, content->campaign_end)
                                 : playlist(content, place, place + 1);
}

Playlist content_level(const Content *content, const char *name)
{
    Index found = find_by_name(content, name);
    return found == NO_INDEX ? (Playlist){0}
                             : (Playlist){&content->stages[found], content->lengths[found]};
}

const char *content_level_file(const Content *content, const char *name)
{
    Index found = find(content, FIRST_LEVEL, content->extras_end, name);
    return found == NO_INDEX ? NULL : content->files[found];
}

Playlist content_levels(const Content *content)
{
    return (Playlist){content->offers, content->offer_count};
}

Playlist content_chosen_level(const Content *content)
{
    return playlist(content, content->extras_end, content->count);
}

const char *content_chosen_file(const Content *content, uint32_t index)
{
    uint32_t place = content->extras_end + index;
    bool is_file = !content->is_chosen_by_name && !pack_has_suffix(content->files[place]);

    return is_file ? content->levels[place]->file : NULL;
}
