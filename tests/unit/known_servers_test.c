#include "client/profile/known_servers_file.h"
#include "shared/files.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DIGITS "0A00000000000000000000000000000000000000000000000000000000000000"

static void assert_key(KnownServers known, const char *name, uint8_t first_byte)
{
    Key key;

    assert_true(known.find(known.context, name, &key));
    assert_true(key_equal(&key, &(Key){{first_byte}}));
}

TEST(keys_are_kept_and_replaced_in_a_file_that_was_edited_by_hand)
{
    const char *text = "\xEF\xBB\xBF"
                       "crownfire-known-servers 1\r\n\r\nbad:1 oops\r\n  A.org:1\t" DIGITS " ";
    char path[] = "/tmp/crownfire-known-XXXXXX";
    KnownServers known = known_servers_file(path);
    Key key;

    assert_int_equal(close(mkstemp(path)), 0);
    assert_true(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}));
    assert_key(known, "a.org:1", 10);
    assert_false(known.find(path, "a.org:11", &key));
    assert_true(known.find(path, "bad:1", &key) && key_is_set(&key));

    known.remember(path, "a.org:11", &(Key){{2}});
    known.remember(path, "bad:1", &(Key){{3}});
    assert_key(known, "a.org:1", 10);
    assert_key(known, "a.org:11", 2);
    assert_key(known, "bad:1", 3);

    assert_int_equal(unlink(path), 0);
    known.remember(path, "new:1", &(Key){{4}});
    assert_key(known, "new:1", 4);
    assert_int_equal(unlink(path), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_kept_and_replaced_in_a_file_that_was_edited_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
