#include "tests/support/desk.h"

#include <ftw.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

int desk_set_up_with(void **state, const char *catalogue_dir)
{
    Desk *desk = allocate(1, sizeof *desk);

    *state = desk;
    desk->folder = mkdtemp(arena_copy_text(&desk->arena, P_tmpdir "/crownfire-desk-XXXXXX"));
    desk->catalogue = catalogue_load(catalogue_dir, &desk->report);
    return desk->folder != NULL && desk->catalogue != NULL ? 0 : -1;
}

int desk_set_up(void **state)
{
    return desk_set_up_with(state, SOURCE_DIR "/levels");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int desk_tear_down(void **state)
{
    Desk *desk = *state;
    int status = nftw(desk->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);

    level_release(desk->level);
    catalogue_free(desk->catalogue);
    report_free(&desk->report);
    arena_free(&desk->arena);
    free(desk);
    return status;
}

const char *desk_format(Desk *desk, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;

    va_start(arguments, format);
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);

    const char *kept = arena_copy_text(&desk->arena, text);
    free(text);
    return kept;
}

const char *desk_repeat(Desk *desk, const char *text, int times)
{
    char *all = arena_allocate(&desk->arena, strlen(text) * (size_t)times + 1, 1);
    for (char *end = all; times > 0; times--) {
        end = stpcpy(end, text);
    }
    return all;
}

const char *desk_path(Desk *desk, const char *name)
{
    return desk_format(desk, "%s/%s", desk->folder, name);
}

const char *desk_read(Desk *desk, const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t size = 0;

    assert_non_null(file);
    const char *kept =
        arena_copy_text(&desk->arena, getdelim(&text, &size, 0, file) > 0 ? text : "");
    free(text);
    fclose(file);
    return kept;
}

const char *desk_json(Desk *desk, const char *json)
{
    char *text = arena_copy_text(&desk->arena, json);
    for (char *c = text; *c != '\0'; c++) {
        if (*c == '\'') {
            *c = '"';
        }
    }
    return text;
}

const char *desk_write(Desk *desk, const char *name, const char *json)
{
    const char *path = desk_path(desk, name);
    FILE *file = fopen(path, "w");

    assert_non_null(file);
    fputs(desk_json(desk, json), file);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *desk_draw(Desk *desk, const char *name, const char *rows)
{
    static const char letters[] = ".WBE?";
    static const png_byte colours[][4] = {
        {0, 0, 0, 0}, {255, 255, 255, 255}, {0, 0, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .format = PNG_FORMAT_RGBA,
                       .width = (png_uint_32)strcspn(rows, "\n")};
    png_byte *pixels = arena_allocate(&desk->arena, strlen(rows), sizeof colours[0]);
    const char *path = desk_path(desk, name);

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

const Stage *desk_try(Desk *desk, const char *json)
{
    level_release(desk->level);
    report_free(&desk->report);
    desk->level = level_parse(desk->catalogue, desk_path(desk, "level.json"), desk_json(desk, json),
                              strlen(json), &desk->report);
    return desk->level == NULL ? NULL : &desk->level->stage;
}

const Stage *desk_load(Desk *desk, const char *json)
{
    const Stage *stage = desk_try(desk, json);
    if (stage == NULL) {
        report_print(&desk->report, stderr);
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

void assert_complaints(Desk *desk, Severity severity, const Complaint *complaints, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Stage *stage = desk_try(desk, complaints[i].json);
        assert_only_problem(&desk->report, severity, complaints[i].place, complaints[i].cause);
        assert_int_equal(stage == NULL, severity == SEVERITY_ERROR);
    }
}

void assert_error(Desk *desk, const char *json, const char *place, const char *cause)
{
    assert_complaints(desk, SEVERITY_ERROR, &(Complaint){json, place, cause}, 1);
}
