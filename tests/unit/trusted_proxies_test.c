#include "server/ops/trusted_proxies.h"
#include "tests/support/test.h"

static void a_forwarded_address_is_believed_only_as_far_as_trusted_proxies_wrote_it(void **state)
{
    static const struct {
        const char *sender, *forwarded_for, *visitor;
    } cases[] = {
        {"192.0.2.9", "198.51.100.1", "192.0.2.9"},
        {"127.0.0.1", "", "127.0.0.1"},
        {"127.0.0.1", "198.51.100.1", "198.51.100.1"},
        {"127.0.0.1", "203.0.113.5, 198.51.100.1", "198.51.100.1"},
        {"127.0.0.1", "203.0.113.5,198.51.100.1 , 172.31.255.1, ", "198.51.100.1"},
        {"172.32.0.1", "198.51.100.1", "172.32.0.1"},
        {"::ffff:127.0.0.1", "198.51.100.1:4711", "198.51.100.1"},
        {"fd12::1", "[2001:db8::7]:4711", "2001:db8::7"},
        {"fd12::1", "2001:db8::7", "2001:db8::7"},
        {"127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"},
    };
    TrustedProxies proxies;
    char text[IP_ADDRESS_TEXT_BYTES];
    IpAddress sender;

    (void)state;
    assert_true(trusted_proxies_parse(&proxies, " 127.0.0.1, 172.16.0.0/12 fd00::/8,"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(ip_address_parse(cases[i].sender, &sender));
        IpAddress visitor = trusted_proxies_find_visitor(&proxies, sender, cases[i].forwarded_for);
        assert_string_equal(ip_address_format(visitor, text), cases[i].visitor);
    }
}

static void a_list_with_anything_but_addresses_and_networks_is_refused(void **state)
{
    static const char *const texts[] = {",",           "proxy",  "10.0.0.0/33",  "10.0.0.0/",
                                        "10.0.0.0/-1", "::/129", "127.0.0.1:80", "127.0.0.1,10.0.0",
                                        "/8"};
    TrustedProxies proxies;

    (void)state;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_false(trusted_proxies_parse(&proxies, texts[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forwarded_address_is_believed_only_as_far_as_trusted_proxies_wrote_it),
        cmocka_unit_test(a_list_with_anything_but_addresses_and_networks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
