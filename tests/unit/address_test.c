#include "client/net/resolver.h"
#include "client/session/address.h"
#include "proto/protocol.h"
#include "shared/numbers.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

TEST(the_port_may_be_left_out)
{
    Address address;
    char problem[SENTENCE_BYTES];

    assert_true(address_parse(&address, "games.example", problem));
    assert_string_equal(address.host, "games.example");
    assert_int_equal(address.port, DEFAULT_PORT);

    assert_true(address_parse(&address, "127.0.0.1:65535", problem));
    assert_string_equal(address.host, "127.0.0.1");
    assert_int_equal(address.port, 65535);
}

TEST(a_mistyped_address_gets_a_sentence_with_the_cause)
{
    static const char *const cases[][2] = {
        {"::1", "IPv6"},    {"[::1]:8448", "IPv6"}, {"udp://host:1", "URL"},
        {"", "no host"},    {":8448", "no host"},   {"host:", "port"},
        {"host:0", "port"}, {"host:65537", "port"}, {"host:84x", "port"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        char problem[SENTENCE_BYTES];
        assert_false(address_parse(&address, cases[i][0], problem));
        assert_non_null(strstr(problem, cases[i][1]));
    }
}

TEST(blanks_of_any_kind_round_an_address_are_ignored)
{
    static const char *const blanks[] = {" ",      "\t",     "\r\n",   "\xC2\x85",
                                         "\u00A0", "\u2003", "\u200B", "\u200E",
                                         "\u2028", "\u3000", "\uFEFF"};

    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        Address address;
        char text[64], problem[SENTENCE_BYTES];

        (void)snprintf(text, sizeof text, "%s host:9 %s", blanks[i], blanks[i]);
        assert_true(address_parse(&address, text, problem));
        assert_string_equal(address.host, "host");
        assert_int_equal(address.port, 9);
        assert_false(address_parse(&address, blanks[i], problem));
        assert_non_null(strstr(problem, "no host"));
    }
}

TEST(a_local_game_binds_only_loopback)
{
    assert_int_equal(address_local_ip(&(Address){.ip = inet_addr("127.0.0.1")}),
                     htonl(INADDR_LOOPBACK));
    assert_int_equal(address_local_ip(&(Address){.ip = inet_addr("192.0.2.127")}), INADDR_ANY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_port_may_be_left_out),
        cmocka_unit_test(a_mistyped_address_gets_a_sentence_with_the_cause),
        cmocka_unit_test(blanks_of_any_kind_round_an_address_are_ignored),
        cmocka_unit_test(a_local_game_binds_only_loopback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
