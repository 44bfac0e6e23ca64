#include "server/ops/fetch.h"

#define CURL_DISABLE_TYPECHECK /* its macros cannot follow a struct's dot */
#include <curl/curl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { CONNECT_TIMEOUT_MS = 5000 };

/* Loaded on demand: with its own libraries it would cost a server outside a fleet 3 MiB. */
#define LIBCURL_NAME "libcurl.so.4"
// clang-format off
#define LIBCURL_FUNCTIONS(X) \
    X(curl_easy_init) X(curl_easy_setopt) X(curl_easy_perform) X(curl_easy_getinfo) \
    X(curl_easy_strerror) X(curl_easy_cleanup)
// clang-format on

typedef struct Libcurl {
#define DECLARE(function) __typeof__(function) *(function);
    LIBCURL_FUNCTIONS(DECLARE)
} Libcurl;

static bool load_library(Libcurl *lib)
{
    void *library = dlopen(LIBCURL_NAME, RTLD_NOW | RTLD_NODELETE);

    if (library == NULL) {
        return false;
    }
#define LOAD(function) lib->function = dlsym(library, #function);
    LIBCURL_FUNCTIONS(LOAD)
    return dlclose(library) == 0;
}

static void perform(const Libcurl *lib, const Fetch *request, FILE *body, Fetched *fetched)
{
    struct curl_slist headers = {.data = "Content-Type: application/json"};
    CURL *curl = lib->curl_easy_init();
    long status = 0;

    lib->curl_easy_setopt(curl, CURLOPT_URL, request->url);
    lib->curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    lib->curl_easy_setopt(curl, CURLOPT_PROXY, "");
    lib->curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    lib->curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
    lib->curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, request->timeout_ms);
    lib->curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    if (request->json != NULL) {
        lib->curl_easy_setopt(curl, CURLOPT_HTTPHEADER, &headers);
        lib->curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->json);
    } else if (request->zip.data != NULL) {
        headers.data = "Content-Type: application/zip";
        lib->curl_easy_setopt(curl, CURLOPT_HTTPHEADER, &headers);
        lib->curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)request->zip.size);
        lib->curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->zip.data);
    }
    if (request->token != NULL) {
        lib->curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        lib->curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request->token);
    }
    CURLcode result = lib->curl_easy_perform(curl);
    lib->curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    lib->curl_easy_cleanup(curl);

    fetched->status = result == CURLE_OK ? (int)status : 0;
    fetched->problem = lib->curl_easy_strerror(result);
}

Fetched fetch(const Fetch *request)
{
    Fetched fetched = {.problem = LIBCURL_NAME " (Debian's libcurl4) is not installed"};
    FILE *body = open_memstream(&fetched.body, &fetched.size);
    Libcurl lib;

    if (body == NULL) {
        abort(); /* out of memory */
    }
    if (load_library(&lib)) {
        perform(&lib, request, body, &fetched);
    }
    (void)fclose(body);
    return fetched;
}
