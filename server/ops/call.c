#include "server/ops/call.h"

#include "server/ops/api.h"
#include "shared/printable.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ERROR_BYTES = 1024, DIGITS_BYTES = 24 };

void call_respond(Call *call, Response response)
{
    if (call->is_counted) {
        address_counts_add(&call->api->waiting, call->address, -1);
        call->api->waiting_count--;
    }
    if (call->api->is_stopped) {
        response_free(response);
    } else {
        call->responder.respond(call->responder.context, call->responder.ticket, &response);
    }
    cJSON_Delete(call->body);
    free(call);
}

void call_succeed(Call *call, cJSON *json)
{
    call_respond(call, json_response(HTTP_OK, json));
}

void call_fail(Call *call, HttpStatus status, const char *format, ...)
{
    char sentence[ERROR_BYTES];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    call_respond(call, error_response(status, sentence));
}

void response_free(Response response)
{
    if (!response.is_static) {
        free((void *)response.body.data);
    }
}

Response json_response(HttpStatus status, cJSON *json)
{
    /* cJSON lets bytes through that are not UTF-8, and a level's file name may hold some. */
    const char *text = make_printable(cJSON_PrintUnformatted(json));

    cJSON_Delete(json);
    return (Response){status, "application/json", .body = {(const uint8_t *)text, strlen(text)}};
}

Response error_response(HttpStatus status, const char *sentence)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "error", sentence);
    return json_response(status, json);
}

bool call_parameter(const Call *call, const char *name, char value[static PARAMETER_BYTES])
{
    size_t name_length = strlen(name);

    for (const char *pair = call->query; *pair != '\0'; pair += strspn(pair, "&")) {
        size_t length = strcspn(pair, "&");
        if (strncmp(pair, name, name_length) == 0 && pair[name_length] == '=') {
            (void)snprintf(value, PARAMETER_BYTES, "%.*s", (int)(length - name_length - 1),
                           pair + name_length + 1);
            for (char *plus = strchr(value, '+'); plus != NULL; plus = strchr(plus, '+')) {
                *plus = ' ';
            }
            (void)MHD_http_unescape(value);
            return value[0] != '\0';
        }
        pair += length;
    }
    return false;
}

void json_add_integer(cJSON *object, const char *key, uint64_t value)
{
    char digits[DIGITS_BYTES];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, value);
    cJSON_AddRawToObject(object, key, digits);
}

void json_add_id(cJSON *object, const char *key, uint64_t id)
{
    char digits[DIGITS_BYTES];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, id);
    cJSON_AddStringToObject(object, key, digits);
}

void json_add_unranked_reasons(cJSON *object, unsigned reasons)
{
    static const struct {
        UnrankedReason reason;
        const char *word;
    } words[] = {
        {UNRANKED_LIVES, "lives"},
        {UNRANKED_LATE_START, "late_start"},
        {UNRANKED_RANDOM_SEED, "random_seed"},
    };
    cJSON *array = cJSON_AddArrayToObject(object, "unranked");

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if ((reasons & words[i].reason) != 0) {
            cJSON_AddItemToArray(array, cJSON_CreateString(words[i].word));
        }
    }
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
