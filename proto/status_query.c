#include "proto/status_query.h"

#include <string.h>

/* FF FF, a kind, a format version, and the token with its low byte first. */
enum { KIND_AT = 2, VERSION_AT = 3, TOKEN_AT = 4, HEADER_BYTES = 8 };
enum { KIND_REQUEST = 'Q', KIND_REPLY = 'R', FORMAT_VERSION = 1 };

bool status_query_claims(Bytes datagram)
{
    return datagram.size >= 2 && datagram.data[0] == 0xFF && datagram.data[1] == 0xFF;
}

static void write_header(uint8_t *datagram, uint8_t kind, uint32_t token)
{
    datagram[0] = datagram[1] = 0xFF;
    datagram[KIND_AT] = kind;
    datagram[VERSION_AT] = FORMAT_VERSION;
    for (int i = 0; i < HEADER_BYTES - TOKEN_AT; i++) {
        datagram[TOKEN_AT + i] = (uint8_t)(token >> (8 * i));
    }
}

static bool read_header(Bytes datagram, uint8_t kind, uint32_t *token)
{
    if (datagram.size < HEADER_BYTES || !status_query_claims(datagram) ||
        datagram.data[KIND_AT] != kind || datagram.data[VERSION_AT] != FORMAT_VERSION) {
        return false;
    }
    *token = 0;
    for (int i = 0; i < HEADER_BYTES - TOKEN_AT; i++) {
        *token |= (uint32_t)datagram.data[TOKEN_AT + i] << (8 * i);
    }
    return true;
}

void status_request_write(uint8_t datagram[static STATUS_DATAGRAM_BYTES], uint32_t token)
{
    memset(datagram, 0, STATUS_DATAGRAM_BYTES);
    write_header(datagram, KIND_REQUEST, token);
}

bool status_request_read(Bytes datagram, uint32_t *token)
{
    return datagram.size >= STATUS_DATAGRAM_BYTES && read_header(datagram, KIND_REQUEST, token);
}

size_t status_reply_write(uint8_t datagram[static STATUS_DATAGRAM_BYTES], uint32_t token,
                          const char *json)
{
    Bytes text = {(const uint8_t *)json, strlen(json)};
    if (text.size > STATUS_DATAGRAM_BYTES - HEADER_BYTES) {
        return 0;
    }
    write_header(datagram, KIND_REPLY, token);
    memcpy(datagram + HEADER_BYTES, text.data, text.size);
    return HEADER_BYTES + text.size;
}

bool status_reply_read(Bytes datagram, uint32_t token, char json[static STATUS_DATAGRAM_BYTES])
{
    uint32_t echoed = 0;
    if (datagram.size > STATUS_DATAGRAM_BYTES || !read_header(datagram, KIND_REPLY, &echoed) ||
        echoed != token) {
        return false;
    }
    for (size_t i = HEADER_BYTES; i < datagram.size; i++) {
        if (datagram.data[i] < ' ' || datagram.data[i] > '~') {
            return false;
        }
        *json++ = (char)datagram.data[i];
    }
    *json = '\0';
    return datagram.size > HEADER_BYTES;
}
