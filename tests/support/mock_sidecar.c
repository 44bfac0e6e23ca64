#include "tests/support/mock_sidecar.h"

#include "client/platform/platform.h"
#include "shared/memory.h"
#include "shared/numbers.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <cJSON.h>
#include <microhttpd.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DELAY_US = 1000000, TEXT_BYTES = 512, ANSWER_LOST = 0 };

struct MockSidecar {
    uint16_t port;
    int reservation; /* bound, and never listening */
    int mute_listener;
    struct MHD_Daemon *daemon;

    pthread_mutex_t lock; /* over the rest */
    MockStatus record;
    int capacity, allocations;
    const char *queued_state;
    int queued_rooms;
    Microseconds state_due, rooms_due;
    bool loses_answer;
};

static void apply_what_is_due(MockSidecar *mock)
{
    MockStatus *record = &mock->record;

    if (mock->queued_state != NULL && clock_now() >= mock->state_due) {
        (void)snprintf(record->state, sizeof record->state, "%s", mock->queued_state);
        mock->queued_state = NULL;
    }
    if (clock_now() >= mock->rooms_due) {
        record->rooms += mock->queued_rooms;
        mock->queued_rooms = 0;
    }
    record->rooms_peak = max_int(record->rooms_peak, record->rooms);
}

static unsigned violate(MockSidecar *mock, const char *rule, const char *path)
{
    (void)snprintf(mock->record.violation, sizeof mock->record.violation, "%s: %s", path, rule);
    return MHD_HTTP_BAD_REQUEST;
}

static unsigned queue_state(MockSidecar *mock, const char *state, int *calls)
{
    ++*calls;
    mock->queued_state = state;
    mock->state_due = clock_now() + DELAY_US;
    return MHD_HTTP_OK;
}

static unsigned answer_post(MockSidecar *mock, const char *path)
{
    MockStatus *record = &mock->record;

    if (strcmp(path, "/health") == 0) {
        record->health_pings++;
        return MHD_HTTP_OK;
    }
    if (strcmp(path, "/ready") == 0) {
        return queue_state(mock, "Ready", &record->readies);
    }
    if (strcmp(path, "/allocate") == 0) {
        return record->readies == 0 ? violate(mock, "Ready comes first", path)
                                    : queue_state(mock, "Allocated", &record->allocates);
    }
    return strcmp(path, "/shutdown") == 0 ? queue_state(mock, "Shutdown", &record->shutdowns)
                                          : violate(mock, "no such call", path);
}

static unsigned change_counter(MockSidecar *mock, const cJSON *body)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(body, "countDiff"));

    if (text == NULL || cJSON_GetArraySize(body) != 1) {
        return violate(mock, "only countDiff, as a string, cannot race the allocator", "rooms");
    }
    int queued = mock->queued_rooms + (int)strtol(text, NULL, 10);
    if (mock->record.rooms + queued < 0 || mock->record.rooms + queued > mock->capacity) {
        return violate(mock, "the result is outside 0..capacity", "rooms");
    }
    mock->queued_rooms = queued;
    mock->rooms_due = clock_now() + DELAY_US;
    mock->record.counter_changes++;

    bool is_lost = mock->loses_answer;
    mock->loses_answer = false;
    return is_lost ? ANSWER_LOST : MHD_HTTP_OK;
}

static unsigned answer(MockSidecar *mock, const char *method, const char *path, const cJSON *body,
                       char reply[static TEXT_BYTES])
{
    bool is_get = strcmp(method, "GET") == 0;
    bool is_counter = strcmp(path, "/v1beta1/counters/rooms") == 0;

    if (mock->record.shutdowns > 0) {
        return violate(mock, "nothing follows a shutdown", path);
    }
    if (!is_get && !cJSON_IsObject(body)) {
        return violate(mock, "the body must be a JSON object", path);
    }
    if (is_counter && mock->capacity == 0) {
        (void)snprintf(reply, TEXT_BYTES, "{\"message\":\"counter not found: rooms\"}");
        return MHD_HTTP_NOT_FOUND;
    }
    if (is_counter && (is_get || strcmp(method, "PATCH") == 0)) {
        (void)snprintf(reply, TEXT_BYTES,
                       "{\"name\":\"rooms\",\"count\":\"%d\",\"capacity\":\"%d\"}",
                       mock->record.rooms, mock->capacity);
        return is_get ? MHD_HTTP_OK : change_counter(mock, body);
    }
    if (is_get && strcmp(path, "/gameserver") == 0) {
        (void)snprintf(reply, TEXT_BYTES,
                       "{\"object_meta\":{\"annotations\":{\"agones.dev/last-allocated\":\"%d\"}},"
                       "\"status\":{\"state\":\"%s\",\"address\":\"127.0.0.1\","
                       "\"ports\":[{\"name\":\"game\",\"port\":7042}]}}",
                       mock->allocations, mock->record.state);
        return MHD_HTTP_OK;
    }
    return strcmp(method, "POST") == 0 ? answer_post(mock, path)
                                       : violate(mock, "no such call", path);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **text)
{
    MockSidecar *mock = context;
    char reply[TEXT_BYTES] = "{}";

    (void)version;
    if (*text == NULL) {
        *text = allocate(TEXT_BYTES, 1);
        return MHD_YES;
    }
    if (*upload_size > 0) {
        size_t used = strlen(*text);
        (void)snprintf((char *)*text + used, TEXT_BYTES - used, "%.*s", (int)*upload_size, upload);
        *upload_size = 0;
        return MHD_YES;
    }
    cJSON *body = cJSON_Parse(*text);
    pthread_mutex_lock(&mock->lock);
    apply_what_is_due(mock);
    unsigned status = answer(mock, method, path, body, reply);
    pthread_mutex_unlock(&mock->lock);
    cJSON_Delete(body);
    if (status == ANSWER_LOST) {
        return MHD_NO;
    }
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(reply), reply, MHD_RESPMEM_MUST_COPY);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **text,
                         enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection, (void)reason;
    free(*text);
}

static int bind_to_port(MockSidecar *mock)
{
    struct sockaddr_in address = {AF_INET, htons(mock->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int bound = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    /* Shared only once bound, or the system could pick a port that another mock has. */
    if (mock->port != 0) {
        assert_int_equal(setsockopt(bound, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)), 0);
    }
    assert_int_equal(bind(bound, (struct sockaddr *)&address, size), 0);
    assert_int_equal(setsockopt(bound, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)), 0);
    assert_int_equal(getsockname(bound, (struct sockaddr *)&address, &size), 0);
    mock->port = ntohs(address.sin_port);
    return bound;
}

MockSidecar *mock_sidecar_create(int capacity)
{
    MockSidecar *mock = allocate(1, sizeof *mock);

    *mock = (MockSidecar){.mute_listener = -1, .record.state = "Scheduled", .capacity = capacity};
    pthread_mutex_init(&mock->lock, NULL);
    mock->reservation = bind_to_port(mock);
    return mock;
}

void mock_sidecar_destroy(MockSidecar *mock)
{
    mock_sidecar_set_state(mock, SIDECAR_ABSENT);
    (void)close(mock->reservation);
    free(mock);
}

uint16_t mock_sidecar_port(const MockSidecar *mock)
{
    return mock->port;
}

void mock_sidecar_set_state(MockSidecar *mock, SidecarState sidecar_state)
{
    if (mock->daemon != NULL) {
        MHD_stop_daemon(mock->daemon);
    }
    (void)close(mock->mute_listener);
    mock->daemon = NULL;
    mock->mute_listener = -1;
    if (sidecar_state == SIDECAR_ABSENT) {
        return;
    }
    int listener = bind_to_port(mock);
    assert_int_equal(listen(listener, SOMAXCONN), 0);
    if (sidecar_state == SIDECAR_MUTE) {
        mock->mute_listener = listener;
        return;
    }
    mock->daemon = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, 0, NULL, NULL, on_request, mock,
                                    MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
                                    on_completed, NULL, MHD_OPTION_END);
    assert_non_null(mock->daemon);
}

bool mock_sidecar_allocate(MockSidecar *mock)
{
    MockStatus *record = &mock->record;

    pthread_mutex_lock(&mock->lock);
    apply_what_is_due(mock);
    bool fits = (strcmp(record->state, "Ready") == 0 || strcmp(record->state, "Allocated") == 0) &&
                record->rooms < mock->capacity;
    if (fits) {
        (void)snprintf(record->state, sizeof record->state, "Allocated");
        record->rooms++;
        mock->allocations++;
    }
    pthread_mutex_unlock(&mock->lock);
    return fits;
}

void mock_sidecar_lose_an_answer(MockSidecar *mock)
{
    pthread_mutex_lock(&mock->lock);
    mock->loses_answer = true;
    pthread_mutex_unlock(&mock->lock);
}

MockStatus mock_sidecar_status(MockSidecar *mock)
{
    pthread_mutex_lock(&mock->lock);
    apply_what_is_due(mock);
    MockStatus record = mock->record;
    pthread_mutex_unlock(&mock->lock);
    return record;
}
