#include "server/rooms/ban.h"

Key ban_identity_hash(const Key *identity)
{
    return key_of_bytes((Bytes){identity->bytes, KEY_BYTES});
}

IpAddress ban_network_of(const Ban *ban, IpAddress address)
{
    return ban->prefix_bits == 0 ? ip_address_subscriber(address)
                                 : ip_address_prefix(address, ban->prefix_bits);
}

bool ban_covers(const Ban *ban, const Key *identity, IpAddress address)
{
    if (ip_address_is_set(ban->address)) {
        return ip_address_equal(ban_network_of(ban, ban->address), ban_network_of(ban, address));
    }
    if (key_is_set(&ban->identity_hash)) {
        Key hash = ban_identity_hash(identity);
        return key_equal(&ban->identity_hash, &hash);
    }
    return key_is_set(&ban->identity) && key_equal(&ban->identity, identity);
}
