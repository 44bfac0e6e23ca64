#include "proto/status_query.h"
#include "tests/support/test.h"

#include <string.h>

enum { TOKEN = 0x12345678 };

TEST(a_reply_is_read_only_by_its_asker)
{
    uint8_t datagram[STATUS_DATAGRAM_BYTES];
    char json[STATUS_DATAGRAM_BYTES];
    Bytes reply = {datagram, status_reply_write(datagram, TOKEN, "{\"players\":3}")};

    assert_false(status_reply_read(reply, TOKEN + 1, json));
    assert_true(status_reply_read(reply, TOKEN, json));
    assert_string_equal(json, "{\"players\":3}");
}

TEST(two_servers_cannot_be_set_answering_each_other)
{
    uint8_t datagram[STATUS_DATAGRAM_BYTES] = {0};
    uint32_t token = 0;

    status_reply_write(datagram, TOKEN, "{}");
    assert_false(status_request_read((Bytes){datagram, sizeof datagram}, &token));
}

TEST(a_reply_that_would_outgrow_the_request_is_not_written)
{
    uint8_t datagram[STATUS_DATAGRAM_BYTES];
    char json[STATUS_DATAGRAM_BYTES] = "";

    memset(json, ' ', sizeof json - 1);
    assert_int_equal(status_reply_write(datagram, TOKEN, json), 0);
}

TEST(a_reply_cannot_send_control_codes_to_the_terminal)
{
    uint8_t datagram[STATUS_DATAGRAM_BYTES];
    char json[STATUS_DATAGRAM_BYTES];
    Bytes reply = {datagram, status_reply_write(datagram, TOKEN, "{\"mode\":\"\033[2J\"}")};

    assert_false(status_reply_read(reply, TOKEN, json));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reply_is_read_only_by_its_asker),
        cmocka_unit_test(two_servers_cannot_be_set_answering_each_other),
        cmocka_unit_test(a_reply_that_would_outgrow_the_request_is_not_written),
        cmocka_unit_test(a_reply_cannot_send_control_codes_to_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
