#include "server/content/level_list.h"
#include "server/content/named_file.h"
#include "server/content/pack_make.h"
#include "server/content/pack_zip.h"
#include "server/journal/content_bundle.h"
#include "shared/json/json.h"
#include "tests/support/level_fixture.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#define TITLED(name) "{'name':'" name "'," ONE_SPAWN "}"
#define WITH_MAP(file) "{'name':'Cave','map':{'file':'" file "'}}"
#define MAP NULL /* stands for a small image */
#define ENTRIES(...) ((const Entry[]){__VA_ARGS__, {0}})

/* One file of an archive that some other program made. */
typedef struct Entry {
    const char *name;
    const char *json; /* or MAP */
} Entry;

static const char *zip_up(LevelFixture *files, const Entry *entries)
{
    const char *path = level_fixture_path(files, "mine.zip");
    const char *map = level_fixture_draw(files, "drawn.png", "W.\nWB\n");
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);

    for (const Entry *entry = entries; entry->name != NULL; entry++) {
        const char *text = entry->json == MAP ? NULL : level_fixture_json(files, entry->json);
        zip_source_t *source = text == NULL ? zip_source_file(zip, map, 0, 0)
                                            : zip_source_buffer(zip, text, strlen(text), 0);
        zip_uint64_t index = (zip_uint64_t)zip_file_add(zip, entry->name, source, 0);
        assert_int_equal(zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, 1), 0);
        if (strcmp(entry->name, "encrypted.json") == 0) {
            assert_int_equal(zip_file_set_encryption(zip, index, ZIP_EM_AES_128, "secret"), 0);
        }
    }
    assert_int_equal(zip_close(zip), 0);
    return path;
}

static LevelList load(LevelFixture *files, const char *path)
{
    report_free(&files->report);
    return level_list_load(files->catalogue, path, &files->report);
}

static void assert_refused(LevelFixture *files, const char *path, const char *cause)
{
    assert_int_equal(load(files, path).count, 0);
    assert_int_equal(files->report.count, 1);
    assert_contains(files->report.problems[0].cause, cause);
}

/* Releases the list. */
static Key hash_of(LevelList list)
{
    Stage stages[CAMPAIGN_LEVEL_MAX];

    for (uint32_t i = 0; i < list.count; i++) {
        stages[i] = list.levels[i]->stage;
    }
    ContentBundle *bundle = content_bundle_from_stages(stages, list.count);
    assert_non_null(bundle);
    Key hash = bundle->hash;

    content_bundle_release(bundle);
    level_list_release(&list);
    return hash;
}

static void a_pack_compiles_to_the_same_bytes_as_its_folder(void **state)
{
    LevelFixture *files = *state;
    const char *pack = level_fixture_path(files, "saga.zip");
    const char *saga = level_fixture_write(
        files, "saga.json", "{'levels':['parts/one.json','./two.json','parts/../two.json']}");

    assert_int_equal(mkdir(level_fixture_path(files, "parts"), 0700), 0);
    level_fixture_draw(files, "parts/cave.png", "W.E\nWBB\n");
    level_fixture_write(files, "parts/one.json", WITH_MAP("cave.png"));
    level_fixture_write(files, "two.json", WITH_MAP("parts/cave.png"));
    level_fixture_write(files, "private.json", "not named, so not packed");
    assert_true(pack_write(files->catalogue, saga, pack, &files->report));

    Key packed = hash_of(load(files, pack));
    assert_int_equal(files->report.count, 0);
    assert_memory_equal(&packed, (Key[]){hash_of(load(files, saga))}, sizeof packed);

    Bytes archive = scratch_read(pack);
    Pack opened = {0};
    assert_true(pack_zip_decode(&opened, pack, archive, &files->report));
    assert_int_equal(opened.count, 5);
    assert_string_equal(pack_find(&opened, "crownfire-pack.json")->contents.data,
                        "{\"version\":1,\"main\":\"saga.json\"}");
    pack_free(&opened);
    free((void *)archive.data);
}

static void a_level_that_cannot_be_packed_leaves_every_file_alone(void **state)
{
    LevelFixture *files = *state;
    const char *pack = level_fixture_write(files, "a.zip", "earlier");
    const char *level = level_fixture_write(files, "a.json", WITH_MAP("cave.gif"));

    assert_false(pack_write(files->catalogue, level, pack, &files->report));
    level_fixture_draw(files, "cave.gif", "W\n");
    assert_false(pack_write(files->catalogue, level, pack, &files->report));
    assert_contains(files->report.problems[1].cause, "would not load as a pack");
    assert_string_equal(level_fixture_read(files, pack), "earlier");

    level_fixture_write(files, "a.json", TITLED("A"));
    assert_false(pack_write(files->catalogue, level, level, &files->report));
    assert_contains(level_fixture_read(files, level), "SpawnEnemy");
}

static void an_archive_zipped_by_hand_plays_under_its_own_name(void **state)
{
    LevelFixture *files = *state;
    const Entry *const archives[] = {
        ENTRIES({"a.json", WITH_MAP("cave.png")}, {"cave.png", MAP}, {"notes.txt", "hello"}),
        /* Finder: a folder, a shadow of each file, and accents apart from their letters. */
        ENTRIES({"My level/a.json", WITH_MAP("caf\xC3\xA9.png")},
                {"My level/cafe\xCC\x81.png", MAP}, {"My level/.DS_Store", "x"},
                {"__MACOSX/My level/._a.json", "x"}),
        /* Windows: backslashes, any letter case, and names in code page 437. */
        ENTRIES({"mine\\A.JSON", WITH_MAP("maps/caf\xC3\xA9.png")},
                {"mine\\Maps\\Caf\x82.PNG", MAP}, {"mine\\Thumbs.db", "x"},
                {"mine\\level.schema.json", "{}"}),
        ENTRIES({"./b.json", WITH_MAP("cave.png")}, {"./cave.png", MAP},
                {"./saga.json", "{'levels':['b.json']}"}),
        /* A pack that was unzipped, and zipped again as a folder. */
        ENTRIES({"x/crownfire-pack.json", "{'version':1,'main':'b.json'}"},
                {"x/b.json", WITH_MAP("cave.png")}, {"x/cave.png", MAP}),
    };

    for (size_t i = 0; i < COUNT_OF(archives); i++) {
        LevelList list = load(files, zip_up(files, archives[i]));
        report_print(&files->report, stderr);
        assert_int_equal(files->report.count, 0);
        assert_int_equal(list.count, 1);
        assert_string_equal(list.levels[0]->stage.id, "mine");
        assert_int_equal(list.levels[0]->stage.assets.maps[0].cells[3], CELL_BLACK);
        level_list_release(&list);
    }
}

static void a_level_that_a_pack_never_plays_draws_a_warning(void **state)
{
    LevelFixture *files = *state;
    LevelList list =
        load(files, zip_up(files, ENTRIES({"a.json", TITLED("A")}, {"more/b.json", TITLED("B")})));

    assert_int_equal(list.count, 1);
    assert_only_problem(&files->report, SEVERITY_WARNING, "more/b.json", "never played");
    level_list_release(&list);
}

static void a_pack_with_any_fault_is_refused_whole_and_says_why(void **state)
{
    LevelFixture *files = *state;
    const struct {
        const Entry *entries;
        const char *cause;
    } cases[] = {
        {ENTRIES({"cave.png", MAP}), "holds no level"},
        {ENTRIES({"a.json", TITLED("A")}, {"b.json", TITLED("B")}), "one level or one campaign"},
        {ENTRIES({"a.json", TITLED("A")}, {"A.json", TITLED("B")}), "has this name"},
        {ENTRIES({"a.json", TITLED("A")}, {"../b.txt", "x"}), "leads out"},
        {ENTRIES({"a.json", TITLED("A")}, {"x\\..\\..\\b.png", MAP}), "leads out"},
        {ENTRIES({"/a.json", TITLED("A")}), "leads out"},
        {ENTRIES({"encrypted.json", TITLED("A")}), "no password"},
        /* This one lies beside the archive. */
        {ENTRIES({"a.json", WITH_MAP("drawn.png")}), "has no such"},
        {ENTRIES({"x/a.json", WITH_MAP("../cave.png")}, {"cave.png", MAP}), "leaves"},
        {ENTRIES({"a.json", WITH_MAP("cave.png")}, {"cave.png", ""}), "damaged"},
        {ENTRIES({"s.json", "{'levels':['a.json','b.json']}"}, {"a.json", TITLED("A")},
                 {"b.json", "{'theme':'pink'," ONE_SPAWN "}"}),
         "pink"},
        {ENTRIES({"s.json", "{'levels':['a.json',]}"}, {"a.json", TITLED("A")}), "trailing comma"},
        {ENTRIES({"crownfire-pack.json", "{'version':2,'main':'a.json'}"}, {"a.json", TITLED("A")}),
         "2"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(files, zip_up(files, cases[i].entries), cases[i].cause);
    }
    assert_refused(files, level_fixture_write(files, "text.zip", TITLED("A")), "not a zip archive");
    assert_refused(files, level_fixture_write(files, "text.zip", ""), "empty");
}

static void no_changed_byte_gives_another_level(void **state)
{
    LevelFixture *files = *state;
    const char *path = zip_up(files, ENTRIES({"a.json", TITLED("A")}));
    Key sound = hash_of(load(files, path));
    Bytes archive = scratch_read(path);
    size_t refused = 0;

    for (size_t i = 0; i < archive.size; i++) {
        ((uint8_t *)archive.data)[i] ^= 1;
        LevelList list = level_list_from_pack(files->catalogue, path, archive, &files->report);
        refused += list.count == 0;
        if (list.count != 0) {
            assert_memory_equal(&sound, (Key[]){hash_of(list)}, sizeof sound);
        }
        ((uint8_t *)archive.data)[i] ^= 1;
    }
    assert_true(refused > archive.size / 2);
    free((void *)archive.data);
}

static void a_pack_past_a_limit_is_refused(void **state)
{
    LevelFixture *files = *state;
    const char *blanks =
        level_fixture_repeat(files, level_fixture_repeat(files, " ", 1 << 10), 33 << 10);
    Entry *many = arena_allocate(&files->arena, PACK_FILES_MAX + 2, sizeof *many);

    assert_refused(files, zip_up(files, ENTRIES({"a.json", blanks})), "32 MiB unpacked");
    for (int i = 0; i <= PACK_FILES_MAX; i++) {
        many[i] = (Entry){level_fixture_format(files, "%d.json", i), "[]"};
    }
    const char *path = zip_up(files, many);
    assert_refused(files, path, "1000 files");
    assert_int_equal(truncate(path, PACK_BYTES_MAX + 1), 0);
    assert_refused(files, path, "16 MiB");
}

static void a_small_campaign_cannot_grow_without_limit(void **state)
{
    LevelFixture *files = *state;
    const char *names = level_fixture_repeat(files, "'a.json',", CAMPAIGN_LEVEL_MAX - 1);

    level_fixture_write(files, "a.json",
                        "[{'type':'Repeat','timestamp':0,'count':9000,'interval':1,'commands':["
                        "{'type':'SetTheme','timestamp':0,'theme':'dark'},"
                        "{'type':'SetTheme','timestamp':0.5,'theme':'light'}]}]");
    assert_refused(
        files,
        level_fixture_write(files, "s.json",
                            level_fixture_format(files, "{'levels':[%s'a.json']}", names)),
        "64 MiB");
}

static void an_unsaved_map_comes_ahead_of_the_one_on_disk(void **state)
{
    LevelFixture *files = *state;
    const char *path =
        level_fixture_write(files, "a.json", "{'map':[{'file':'a.png'},{'file':'b.png'}]}");
    Bytes painted = scratch_read(level_fixture_draw(files, "painted.png", "B\n"));
    Pack unsaved = {0};
    FileSource source = {.unsaved = &unsaved, .root_length = path_folder_length(path)};

    level_fixture_draw(files, "a.png", "W\n");
    level_fixture_draw(files, "b.png", "W\n");
    assert_null(pack_add(&unsaved, "a.png", painted));
    files->level = level_from_json(files->catalogue, &source, path, json_read(path, &files->report),
                                   &files->report);
    assert_int_equal(files->level->stage.assets.maps[0].cells[0], CELL_BLACK);
    assert_int_equal(files->level->stage.assets.maps[1].cells[0], CELL_WHITE);
    pack_free(&unsaved);
    free((void *)painted.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_pack_compiles_to_the_same_bytes_as_its_folder),
        LEVEL_FIXTURE_TEST(a_level_that_cannot_be_packed_leaves_every_file_alone),
        LEVEL_FIXTURE_TEST(an_archive_zipped_by_hand_plays_under_its_own_name),
        LEVEL_FIXTURE_TEST(a_level_that_a_pack_never_plays_draws_a_warning),
        LEVEL_FIXTURE_TEST(a_pack_with_any_fault_is_refused_whole_and_says_why),
        LEVEL_FIXTURE_TEST(no_changed_byte_gives_another_level),
        LEVEL_FIXTURE_TEST(a_pack_past_a_limit_is_refused),
        LEVEL_FIXTURE_TEST(a_small_campaign_cannot_grow_without_limit),
        LEVEL_FIXTURE_TEST(an_unsaved_map_comes_ahead_of_the_one_on_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
