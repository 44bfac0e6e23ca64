/* system.c: the clock, threads, network interfaces and names. */
#include "client/platform/platform.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <pthread.h>

#include <uv.h>

Microseconds clock_now(void)
{
    return (Microseconds)(uv_hrtime() / 1000);
}

void clock_sleep_ms(unsigned ms)
{
    uv_sleep(ms);
}

/* libuv cannot detach a thread before 1.50, and the program's exit waits for its pool. */
bool thread_start_detached(void *(*run)(void *context), void *context)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run, context);

    if (error == 0) {
        (void)pthread_detach(thread);
    }
    errno = error;
    return error == 0;
}

static uint32_t ip_of(const struct sockaddr *address)
{
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

/* uv_interface_addresses() does not say which can broadcast, and a VPN's often cannot. */
int local_networks_list(LocalNetwork *networks, int count_max)
{
    const unsigned wanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    struct ifaddrs *list = NULL;
    int count = 0;

    if (getifaddrs(&list) != 0) {
        return 0;
    }
    for (const struct ifaddrs *it = list; it != NULL && count < count_max; it = it->ifa_next) {
        if (it->ifa_addr != NULL && it->ifa_addr->sa_family == AF_INET &&
            (it->ifa_flags & wanted) == wanted) {
            uint32_t ip = ip_of(it->ifa_addr);
            networks[count++] = (LocalNetwork){ip, ip | ~ip_of(it->ifa_netmask)};
        }
    }
    freeifaddrs(list);
    return count;
}

int host_ips_list(const char *name, uint32_t *ips, int count_max)
{
    const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *list = NULL;
    int count = 0;

    if (getaddrinfo(name, NULL, &wanted, &list) != 0) {
        return 0;
    }
    for (const struct addrinfo *it = list; it != NULL && count < count_max; it = it->ai_next) {
        ips[count++] = ip_of(it->ai_addr);
    }
    freeaddrinfo(list);
    return count;
}
