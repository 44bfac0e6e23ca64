#include "proto/control.h"

#include "proto/names.h"
#include "shared/fields.h"

uint32_t wire_message_kind(Wire *wire, MessageKind kind)
{
    return wire_bits(wire, kind, 8);
}

/* A whole byte, to leave room for later values. */
static int wire_below(Wire *wire, int value, int limit)
{
    value = (int)wire_bits(wire, (uint32_t)value, 8);
    wire_require(wire, value < limit);
    return wire->failed ? 0 : value;
}

void wire_hello(Wire *wire, Hello *hello)
{
    hello->capabilities = wire_number(wire, hello->capabilities);
    hello->intent = (Intent)wire_below(wire, (int)hello->intent, INTENT_COUNT);
    wire_text(wire, hello->name, sizeof hello->name);
    wire_text(wire, hello->room, sizeof hello->room);
    wire_text(wire, hello->mode, sizeof hello->mode);
    wire_text(wire, hello->level, sizeof hello->level);
    wire_text(wire, hello->question, sizeof hello->question);
    wire_proof(wire, &hello->identity);
    wire_proof(wire, &hello->password);
    wire_proof(wire, &hello->room_password);
}

Challenge hello_challenge(const Key *handshake_hash, Hello hello, Bytes appended)
{
    Wire wire = wire_growing();
    Key hash = *handshake_hash;

    hello.identity = hello.password = hello.room_password = (Proof){0};
    wire_key(&wire, &hash);
    wire_hello(&wire, &hello);
    for (size_t i = 0; i < appended.size; i++) {
        wire_bits(&wire, appended.data[i], 8);
    }
    Challenge challenge = {PROTOCOL_ENCRYPTED, key_of_bytes(wire_written(&wire))};
    wire_free(&wire);
    return challenge;
}

void wire_name(Wire *wire, char name[static NAME_BYTES_MAX + 1])
{
    wire_text(wire, name, NAME_BYTES_MAX + 1);
    wire_require(wire, name_is_valid(name));
}

/* False where a 0.1.0 server's message ends. */
static bool has_more(const Wire *wire)
{
    return !wire->reading || wire_rest(wire).size > 0;
}

void wire_welcome(Wire *wire, Welcome *welcome)
{
    welcome->capabilities = wire_number(wire, welcome->capabilities);
    welcome->seat = wire_below(wire, welcome->seat, NO_SEAT + 1);
    wire_name(wire, welcome->room);
    welcome->is_daily = has_more(wire) && wire_flag(wire, welcome->is_daily);
}

void wire_state_header(Wire *wire, StateHeader *header)
{
    header->room_tick = wire_bits(wire, header->room_tick, 32);
    header->world_tick = wire_bits(wire, header->world_tick, 32);
    header->next_batch = (uint16_t)wire_bits(wire, header->next_batch, 16);
}

static void wire_kept_status(Wire *wire, SeatStatus *status)
{
    const Fields fields = seat_status_fields;
    size_t count = wire_bits(wire, (uint32_t)fields.count, 8);

    for (size_t i = 0; i < count; i++) {
        if (i < fields.count) {
            field_set(status, fields.items[i],
                      wire_number(wire, field_get(status, fields.items[i])));
        } else {
            wire_number(wire, 0);
        }
    }
    status->state = SEAT_EMPTY;
}

void wire_seat_news(Wire *wire, SeatNews *news)
{
    news->seat = wire_below(wire, news->seat, SEAT_MAX);
    news->presence = (Presence)wire_below(wire, (int)news->presence, PRESENCE_COUNT);
    news->ping_ms = wire_range(wire, min_int(news->ping_ms, UINT16_MAX), 0, UINT16_MAX);
    wire_name(wire, news->name);
    if (has_more(wire)) {
        news->wants_again = wire_flag(wire, news->wants_again);
        news->has_kept_status = wire_flag(wire, news->has_kept_status);
    }
    if (news->has_kept_status) {
        wire_kept_status(wire, &news->kept_status);
    }
}

void wire_answer(Wire *wire, Answer *answer)
{
    answer->status = wire_range(wire, answer->status, 0, UINT16_MAX);
    answer->body = wire_bytes(wire, answer->body);
}
