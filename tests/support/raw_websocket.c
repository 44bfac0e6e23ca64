#include "tests/support/raw_websocket.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

enum { OPCODE_CLOSE = 8, MASKED = 0x80, LONG_LENGTH = 126, TEXT_BYTES = 4096 };

int raw_tcp_connect(uint16_t port)
{
    struct sockaddr_in address = {AF_INET, htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = PATIENCE_US / US_PER_SECOND};
    int stream = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    assert_int_equal(setsockopt(stream, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(setsockopt(stream, SOL_SOCKET, SO_RCVBUF, &(int){TEXT_BYTES}, sizeof(int)), 0);
    assert_int_equal(connect(stream, (struct sockaddr *)&address, sizeof address), 0);
    return stream;
}

void raw_tcp_send(int stream, const char *text)
{
    assert_int_equal(send(stream, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

const char *raw_http_exchange(ServerFixture *fixture, uint16_t port, const char *request)
{
    char text[TEXT_BYTES] = "";
    int stream = raw_tcp_connect(port);

    raw_tcp_send(stream, request);
    (void)recv(stream, text, sizeof text - 1, MSG_WAITALL);
    (void)close(stream);
    return arena_copy_text(&fixture->arena, text);
}

static void read_exactly(int stream, void *buffer, size_t size)
{
    if (size > 0) {
        assert_int_equal(recv(stream, buffer, size, MSG_WAITALL), size);
    }
}

int raw_websocket_open(ServerFixture *fixture, uint16_t port, const char *target,
                       const char *headers)
{
    char head[TEXT_BYTES] = "";
    int stream = raw_tcp_connect(port);

    /* The key and its answer are the example in RFC 6455. */
    raw_tcp_send(
        stream,
        server_fixture_format(
            fixture,
            "GET %s HTTP/1.1\r\nHost: x\r\nUpgrade: WebSocket\r\nConnection: keep-alive, "
            "Upgrade\r\n"
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n%s\r\n",
            target, headers));
    for (size_t size = 0; size + 1 < sizeof head && strstr(head, "\r\n\r\n") == NULL; size++) {
        read_exactly(stream, head + size, 1);
    }
    assert_mentions(head, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    return stream;
}

void raw_websocket_send(int stream, uint8_t first_byte, Bytes payload)
{
    bool is_long = payload.size >= LONG_LENGTH;
    /* The mask that follows the length is zeros, which leaves the payload as it is. */
    uint8_t header[8] = {first_byte, (uint8_t)(MASKED | (is_long ? LONG_LENGTH : payload.size)),
                         (uint8_t)(payload.size >> 8), (uint8_t)(is_long ? payload.size : 0)};

    (void)send(stream, header, is_long ? 8 : 6, MSG_NOSIGNAL | MSG_MORE);
    (void)send(stream, payload.size == 0 ? header : payload.data, payload.size, MSG_NOSIGNAL);
}

int raw_websocket_await_close(ServerFixture *fixture, int stream)
{
    uint8_t header[4] = {0}, payload[UINT16_MAX] = {0};

    do {
        AWAIT(fixture, poll(&(struct pollfd){stream, POLLIN, 0}, 1, 0) > 0);
        read_exactly(stream, header, 2);
        read_exactly(stream, header + 2, header[1] == LONG_LENGTH ? 2 : 0);
        read_exactly(stream, payload,
                     (size_t)(header[1] == LONG_LENGTH ? header[2] << 8 | header[3] : header[1]));
    } while ((header[0] & 0xF) != OPCODE_CLOSE);
    assert_int_equal(recv(stream, header, 1, 0), 0);
    (void)close(stream);
    return header[1] < 2 ? 0 : payload[0] << 8 | payload[1];
}
