#include "tests/support/net_namespace.h"

#include "shared/files.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

static bool write_text(const char *path, const char *text)
{
    return file_write(path, (Bytes){(const uint8_t *)text, strlen(text)});
}

static bool become_root_of_own_namespaces(void)
{
    char map[32];

    (void)snprintf(map, sizeof map, "0 %u 1", geteuid());
    return geteuid() == 0 || (unshare(CLONE_NEWUSER) == 0 && write_text("/proc/self/uid_map", map));
}

int net_namespace_make(void)
{
    if (!become_root_of_own_namespaces() || unshare(CLONE_NEWNET) != 0) {
        skip();
    }
    return open("/proc/thread-self/ns/net", O_RDONLY);
}

void net_namespace_enter(int space)
{
    assert_int_equal(setns(space, CLONE_NEWNET), 0);
}
