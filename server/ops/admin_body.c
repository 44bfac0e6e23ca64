#include "server/ops/admin_body.h"

#include "proto/names.h"
#include "shared/printable.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum {
    IDENTITY_PREFIX_MIN = 4,
    LISTED_MATCHES_MAX = 4,
    SECONDS_PER_DAY = 24 * 60 * 60,
    BAN_DAYS_MAX = 3650,
};

bool admin_read_properties(Call *call, BodyProperty *properties, size_t count)
{
    for (cJSON *member = call->body->child; member != NULL; member = member->next) {
        BodyProperty *property = properties;
        while (property < properties + count && strcmp(property->key, member->string) != 0) {
            property++;
        }
        if (property == properties + count || property->text != NULL) {
            call_fail(call, HTTP_BAD_REQUEST, "The key \"%.60s\" is unknown or repeated.",
                      member->string);
            return false;
        }
        if (!cJSON_IsString(member) || strlen(member->valuestring) > ANNOUNCEMENT_BYTES_MAX) {
            call_fail(call, HTTP_BAD_REQUEST, "\"%s\" must be text of up to %d bytes.",
                      property->key, ANNOUNCEMENT_BYTES_MAX);
            return false;
        }
        property->text = make_printable(member->valuestring);
    }
    for (const BodyProperty *property = properties; property < properties + count; property++) {
        if (property->is_required && (property->text == NULL || property->text[0] == '\0')) {
            call_fail(call, HTTP_BAD_REQUEST, "The body needs some \"%s\".", property->key);
            return false;
        }
    }
    return true;
}

bool admin_read_identity(Call *call, const char *text, Key *identity)
{
    if (key_from_text(text, identity) && key_is_set(identity)) {
        return true;
    }
    call_fail(call, HTTP_BAD_REQUEST,
              "\"%s\" is not an identity of 64 hexadecimal digits. The list of players shows them.",
              text);
    return false;
}

static bool read_address(Call *call, const char *text, Ban *who)
{
    IpNetwork network = {0};

    if (!ip_network_parse(text, &network) || !ip_address_is_set(network.address) ||
        ip_address_equal(network.address, ip_address_from_v4(0))) {
        call_fail(call, HTTP_BAD_REQUEST,
                  "\"%s\" is not an IP address, or a range such as 192.0.2.0/24.", text);
        return false;
    }
    /* A range that is just one subscriber is the same ban as that of its address. */
    int usual_bits = ip_address_is_v4(network.address) ? IP_ADDRESS_BITS : IP_SUBSCRIBER_BITS;
    who->address = network.address;
    who->prefix_bits = network.prefix_bits >= usual_bits ? 0 : network.prefix_bits;
    return true;
}

typedef struct Search {
    const char *text;
    Key name_digest;
    int count; /* of different identities, up to the limit */
    Key matches[LISTED_MATCHES_MAX];
} Search;

static void consider(Search *search, const Key *identity, const char *name)
{
    char digits[KEY_TEXT_SIZE];
    size_t length = strlen(search->text);
    Key digest = name_digest(name);

    key_to_text(identity, digits);
    bool matches =
        (name[0] != '\0' && key_equal(&digest, &search->name_digest)) ||
        (length >= IDENTITY_PREFIX_MIN && strncasecmp(digits, search->text, length) == 0);
    for (int i = 0; i < search->count; i++) {
        matches = matches && !key_equal(&search->matches[i], identity);
    }
    if (matches && key_is_set(identity) && search->count < LISTED_MATCHES_MAX) {
        search->matches[search->count++] = *identity;
    }
}

static void search_connected(Search *search, const Lobby *lobby)
{
    RoomReport room;

    for (int i = lobby_status(lobby).rooms - 1; i >= 0; i--) {
        lobby_report_room(lobby, i, &room);
        for (int person = 0; person < room.person_count; person++) {
            consider(search, &room.people[person].identity, room.people[person].name);
        }
    }
}

static void search_visitors(Search *search, const Lobby *lobby, bool only_banned)
{
    const Visit *visit = NULL;

    for (int i = 0; (visit = visitors_at(lobby_visitors(lobby), i)) != NULL; i++) {
        if (!only_banned || lobby_is_banned(lobby, &visit->identity, (IpAddress){0})) {
            consider(search, &visit->identity, visit->name);
        }
    }
}

static void refuse_ambiguous(Call *call, const Search *search)
{
    char list[LISTED_MATCHES_MAX * KEY_TEXT_SIZE + 1];
    char *end = list;

    for (int i = 0; i < search->count; i++) {
        *end++ = ' ';
        key_to_text(&search->matches[i], end);
        end += strlen(end);
    }
    call_fail(call, HTTP_CONFLICT, "\"%s\" fits more than one player. Choose an identity:%s",
              search->text, list);
}

static bool find_identity(Call *call, BanAction action, const char *text, Key *identity)
{
    const Lobby *lobby = call->api->lobby;
    Search search = {text, .name_digest = name_digest(text)};
    const Ban *ban = NULL;

    if (action != ACTION_UNBAN) {
        search_connected(&search, lobby);
    }
    if (action != ACTION_KICK) {
        search_visitors(&search, lobby, action == ACTION_UNBAN);
    }
    for (size_t i = 0; action == ACTION_UNBAN && (ban = lobby_ban_at(lobby, i)) != NULL; i++) {
        consider(&search, key_is_set(&ban->identity) ? &ban->identity : &ban->identity_hash, "");
    }
    if (search.count == 0) {
        call_fail(call, HTTP_NOT_FOUND,
                  "\"%s\" is not an identity, and nobody %s has that name or begins so (give %d "
                  "digits or more).",
                  text,
                  action == ACTION_KICK  ? "here"
                  : action == ACTION_BAN ? "seen lately"
                                         : "banned",
                  IDENTITY_PREFIX_MIN);
    } else if (search.count > 1) {
        refuse_ambiguous(call, &search);
    }
    *identity = search.matches[0];
    return search.count == 1;
}

static bool read_duration(Call *call, const char *text, Ban *who)
{
    static const char units[] = "smhd";
    static const double seconds_of[] = {1, 60, 60 * 60, SECONDS_PER_DAY};
    char *end = NULL;
    double amount = strtod(text, &end);
    const char *unit = strlen(end) == 1 ? strchr(units, end[0]) : NULL;
    double seconds = unit == NULL ? 0 : amount * seconds_of[unit - units];

    if (!(seconds >= 1 && seconds <= (double)BAN_DAYS_MAX * SECONDS_PER_DAY)) {
        call_fail(call, HTTP_BAD_REQUEST,
                  "\"%s\" is not a time such as 90s, 30m, 12h or 7d, of up to %d days.", text,
                  BAN_DAYS_MAX);
        return false;
    }
    who->expires_at = (uint32_t)time(NULL) + (uint32_t)seconds;
    return true;
}

bool admin_read_target(Call *call, BanAction action, BanTarget *target)
{
    enum { IDENTITY, ADDRESS, WHO, REASON, DURATION };
    BodyProperty given[] = {
        {.key = "identity"}, {.key = "address"}, {.key = "who"}, {.key = "reason"}, {.key = "for"}};

    if (!admin_read_properties(call, given, action == ACTION_BAN ? COUNT_OF(given) : DURATION)) {
        return false;
    }
    const char *identity = given[IDENTITY].text;
    const char *address = given[ADDRESS].text;
    const char *who = given[WHO].text;
    *target = (BanTarget){.reason = given[REASON].text != NULL ? given[REASON].text : ""};

    if ((identity != NULL) + (address != NULL) + (who != NULL) != 1) {
        call_fail(call, HTTP_BAD_REQUEST,
                  "The body needs just one of \"who\", \"identity\" or \"address\".");
        return false;
    }
    bool is_found = identity != NULL  ? admin_read_identity(call, identity, &target->who.identity)
                    : address != NULL ? read_address(call, address, &target->who)
                                      : find_identity(call, action, who, &target->who.identity);
    ban_format(&target->who, target->text);
    return is_found && (given[DURATION].text == NULL ||
                        read_duration(call, given[DURATION].text, &target->who));
}

const char *ban_format(const Ban *who, char text[static KEY_TEXT_SIZE])
{
    enum { V4_PREFIX_BITS = 96 };
    char address[IP_ADDRESS_TEXT_BYTES];

    if (!ip_address_is_set(who->address)) {
        key_to_text(key_is_set(&who->identity) ? &who->identity : &who->identity_hash, text);
    } else if (who->prefix_bits == 0) {
        ip_address_format(who->address, text);
    } else {
        (void)snprintf(text, KEY_TEXT_SIZE, "%s/%d", ip_address_format(who->address, address),
                       who->prefix_bits - (ip_address_is_v4(who->address) ? V4_PREFIX_BITS : 0));
    }
    return text;
}
