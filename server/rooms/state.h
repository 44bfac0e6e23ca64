/* state.h: the inside of a Lobby, shared by its door, its clock and its overseer. */
#pragma once

#include "server/rooms/directory.h"
#include "server/rooms/throttle.h"

struct Lobby {
    House house;
    Directory directory;
    Key password; /* its public key; unset for none */
    bool is_draining;
    Ban *bans;
    size_t ban_count;
    Desk desk;
    uint64_t tickets_given;
    Throttle wrong_passwords;
};

/* An unset identity or an address of 0 matches nobody. */
bool ban_covers(const Ban *ban, const Key *identity, uint32_t address);
