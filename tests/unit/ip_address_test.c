#include "server/rooms/ip_address.h"
#include "tests/support/test.h"

static IpAddress parsed(const char *text)
{
    IpAddress address;

    assert_true(ip_address_parse(text, &address));
    return address;
}

TEST(each_address_is_printed_in_one_form)
{
    static const char *const cases[][2] = {
        {"192.0.2.7", "192.0.2.7"},
        {"::ffff:192.0.2.7", "192.0.2.7"},
        {"2001:DB8:0:0::1", "2001:db8::1"},
        {"::1", "::1"},
    };
    char text[IP_ADDRESS_TEXT_BYTES];

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(ip_address_format(parsed(cases[i][0]), text), cases[i][1]);
        assert_true(ip_address_equal(parsed(cases[i][0]), parsed(cases[i][1])));
    }
}

TEST(only_ipv4_has_a_number)
{
    assert_int_equal(ip_address_to_v4(parsed("192.0.2.7")), 0xC0000207);
    assert_true(ip_address_equal(ip_address_from_v4(0xC0000207), parsed("192.0.2.7")));
    assert_int_equal(ip_address_to_v4(parsed("2001:db8::c000:207")), 0);
    assert_false(ip_address_equal(parsed("2001:db8::c000:207"), parsed("192.0.2.7")));
}

TEST(names_ports_and_ranges_are_not_addresses)
{
    static const char *const texts[] = {"",      "localhost",  "192.0.2", "192.0.2.7:1",
                                        "[::1]", "10.0.0.0/8", "1::2::3", "192.0.2.256"};
    IpAddress address;

    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_false(ip_address_parse(texts[i], &address));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_address_is_printed_in_one_form),
        cmocka_unit_test(only_ipv4_has_a_number),
        cmocka_unit_test(names_ports_and_ranges_are_not_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
