/* net_namespace.h: a network of the test's own, from which nothing can reach any other. */
#pragma once

#include "tests/support/process.h"

#define SHELL_WITH_IP(script) WORDS("/bin/sh", "-ec", "PATH=/usr/sbin:/usr/bin:/sbin:/bin; " script)

/* The test is in it from then on, or is skipped if the system allows none. Gives a descriptor. */
int net_namespace_make(void);
void net_namespace_enter(int space);
