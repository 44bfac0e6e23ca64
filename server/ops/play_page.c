/* play_page.c: the browser client's files, which the build puts into the program. */
#include "server/ops/routes.h"
#include "shared/numbers.h"

#include <string.h>

#ifdef WITH_BROWSER_CLIENT

#include <play_files.inc>

/* The arrays are string literals, whose last byte is no part of the file. */
#define BYTES_OF(array)          \
    {                            \
        array, sizeof(array) - 1 \
    }

static const struct {
    const char *ending, *type;
    Bytes plain, gzip;
} files[] = {
    {"", "text/html; charset=utf-8", BYTES_OF(play_html), BYTES_OF(play_html_gzip)},
    {".css", "text/css; charset=utf-8", BYTES_OF(play_css), BYTES_OF(play_css_gzip)},
    {".js", "text/javascript; charset=utf-8", BYTES_OF(play_js), BYTES_OF(play_js_gzip)},
    {".txt", "text/plain; charset=utf-8", BYTES_OF(play_txt), BYTES_OF(play_txt_gzip)},
    {".wasm", "application/wasm", BYTES_OF(play_wasm), BYTES_OF(play_wasm_gzip)},
};

bool has_browser_client(void)
{
    return true;
}

void route_play_page(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(call->tail, files[i].ending) == 0) {
            call_respond(call, (Response){HTTP_OK, files[i].type, "Vary", "Accept-Encoding",
                                          call->accepts_gzip ? files[i].gzip : files[i].plain,
                                          .is_static = true,
                                          .encoding = call->accepts_gzip ? "gzip" : NULL});
            return;
        }
    }
    call_fail(call, HTTP_NOT_FOUND, "There is nothing at this path.");
}

#else

bool has_browser_client(void)
{
    return false;
}

void route_play_page(Call *call)
{
    call_fail(call, HTTP_NOT_FOUND, "This server was built without the browser client.");
}

#endif
