#include "tests/support/level_fixture.h"

#include <ftw.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

int level_fixture_set_up_with(void **state, const char *catalogue_dir)
{
    LevelFixture *files = allocate(1, sizeof *files);

    *state = files;
    files->folder = mkdtemp(arena_copy_text(&files->arena, P_tmpdir "/crownfire-level-XXXXXX"));
    files->catalogue = catalogue_load(catalogue_dir, &files->report);
    return files->folder != NULL && files->catalogue != NULL ? 0 : -1;
}

int level_fixture_set_up(void **state)
{
    return level_fixture_set_up_with(state, SOURCE_DIR "/levels");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int level_fixture_tear_down(void **state)
{
    LevelFixture *files = *state;
    int status = nftw(files->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);

    level_release(files->level);
    catalogue_free(files->catalogue);
    report_free(&files->report);
    arena_free(&files->arena);
    free(files);
    return status;
}

const char *level_fixture_format(LevelFixture *files, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;

    va_start(arguments, format);
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);

    const char *kept = arena_copy_text(&files->arena, text);
    free(text);
    return kept;
}

const char *level_fixture_repeat(LevelFixture *files, const char *text, int times)
{
    char *all = arena_allocate(&files->arena, strlen(text) * (size_t)times + 1, 1);
    for (char *end = all; times > 0; times--) {
        end = stpcpy(end, text);
    }
    return all;
}

const char *level_fixture_path(LevelFixture *files, const char *name)
{
    return level_fixture_format(files, "%s/%s", files->folder, name);
}

const char *level_fixture_read(LevelFixture *files, const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t size = 0;

    assert_non_null(file);
    const char *kept =
        arena_copy_text(&files->arena, getdelim(&text, &size, 0, file) > 0 ? text : "");
    free(text);
    fclose(file);
    return kept;
}

const char *level_fixture_json(LevelFixture *files, const char *json)
{
    char *text = arena_copy_text(&files->arena, json);
    for (char *c = text; *c != '\0'; c++) {
        if (*c == '\'') {
            *c = '"';
        }
    }
    return text;
}

const char *level_fixture_write(LevelFixture *files, const char *name, const char *json)
{
    const char *path = level_fixture_path(files, name);
    FILE *file = fopen(path, "w");

    assert_non_null(file);
    fputs(level_fixture_json(files, json), file);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *level_fixture_draw(LevelFixture *files, const char *name, const char *rows)
{
    static const char letters[] = ".WBE?";
    static const png_byte colours[][4] = {
        {0, 0, 0, 0}, {255, 255, 255, 255}, {0, 0, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .format = PNG_FORMAT_RGBA,
                       .width = (png_uint_32)strcspn(rows, "\n")};
    png_byte *pixels = arena_allocate(&files->arena, strlen(rows), sizeof colours[0]);
    const char *path = level_fixture_path(files, name);

    for (png_byte *end = pixels; *rows != '\0'; rows++) {
        if (*rows == '\n') {
            image.height++;
        } else {
            end = mempcpy(end, colours[strchr(letters, *rows) - letters], sizeof colours[0]);
        }
    }
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    return path;
}

const Stage *level_fixture_try(LevelFixture *files, const char *json)
{
    level_release(files->level);
    report_free(&files->report);
    files->level = level_parse(files->catalogue, level_fixture_path(files, "level.json"),
                               level_fixture_json(files, json), strlen(json), &files->report);
    return files->level == NULL ? NULL : &files->level->stage;
}

const Stage *level_fixture_load(LevelFixture *files, const char *json)
{
    const Stage *stage = level_fixture_try(files, json);
    if (stage == NULL) {
        report_print(&files->report, stderr);
        fail_msg("refused: %.300s", json);
        abort(); /* cmocka does not declare that failing never returns */
    }
    return stage;
}

void assert_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_msg("no <%s> in <%.2000s>", part, text);
    }
}

void assert_only_problem(const Report *report, Severity severity, const char *place,
                         const char *cause)
{
    if (report->count != 1) {
        report_print(report, stderr);
        fail_msg("%zu problems, not just <%s> at %s", report->count, cause, place);
        return;
    }
    assert_contains(report->problems[0].cause, cause);
    assert_string_equal(report->problems[0].place, place);
    assert_int_equal(report->problems[0].severity, severity);
}

void assert_problems(LevelFixture *files, Severity severity, const ExpectedProblem *problems,
                     size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Stage *stage = level_fixture_try(files, problems[i].json);
        assert_only_problem(&files->report, severity, problems[i].place, problems[i].cause);
        assert_int_equal(stage == NULL, severity == SEVERITY_ERROR);
    }
}

void assert_error(LevelFixture *files, const char *json, const char *place, const char *cause)
{
    assert_problems(files, SEVERITY_ERROR, &(ExpectedProblem){json, place, cause}, 1);
}
