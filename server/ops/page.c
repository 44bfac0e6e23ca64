/* page.c: the web page's files, which the build puts into the program. */
#include "server/ops/routes.h"
#include "shared/numbers.h"

#include <string.h>

static const struct {
    const char *name;
    Bytes bytes;
} files[] = {
#include <page_files.inc>
};

static const char *type_of(const char *name)
{
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".css", "text/css; charset=utf-8"},
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(strrchr(name, '.'), types[i].ending) == 0) {
            return types[i].type;
        }
    }
    return "application/octet-stream";
}

void route_page(Call *call)
{
    const char *name = call->tail[0] == '\0' ? "index.html" : call->tail;

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(name, files[i].name) == 0) {
            call_respond(call, (Response){HTTP_OK, type_of(name), .body = files[i].bytes,
                                          .is_static = true});
            return;
        }
    }
    call_fail(call, HTTP_NOT_FOUND, "There is nothing at this path.");
}
