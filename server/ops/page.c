/* page.c: the web page's files, which the build puts into the program. */
#include "server/ops/routes.h"
#include "shared/memory.h"

#include <string.h>

static const uint8_t html[] = {
#include <page/index.html.inc>
};
static const uint8_t style[] = {
#include <page/page.css.inc>
};
static const uint8_t script[] = {
#include <page/page.js.inc>
};
static const uint8_t pixels[] = {
#include <page/pixels.js.inc>
};
static const uint8_t icon[] = {
#include <page/icon.svg.inc>
};

static const struct {
    const char *name, *type;
    Bytes bytes;
} files[] = {
    {"", "text/html; charset=utf-8", {html, sizeof html}},
    {"page.css", "text/css; charset=utf-8", {style, sizeof style}},
    {"page.js", "text/javascript; charset=utf-8", {script, sizeof script}},
    {"pixels.js", "text/javascript; charset=utf-8", {pixels, sizeof pixels}},
    {"icon.svg", "image/svg+xml", {icon, sizeof icon}},
};

void route_page(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(call->tail, files[i].name) == 0) {
            Bytes bytes = files[i].bytes;
            bytes.data = memcpy(allocate(bytes.size, 1), bytes.data, bytes.size);
            call_respond(call, (Response){HTTP_OK, files[i].type, .body = bytes});
            return;
        }
    }
    call_fail(call, HTTP_NOT_FOUND, "There is nothing at this path.");
}
