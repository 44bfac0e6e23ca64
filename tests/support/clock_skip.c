/* Preloaded into a program, puts its steady clock ahead by a second for each byte of a file. */
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
int clock_gettime(clockid_t clock, struct timespec *now)
{
    int result = (int)syscall(SYS_clock_gettime, clock, now);
    struct stat skipped;

    if ((clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE) &&
        stat("skipped-seconds", &skipped) == 0) {
        now->tv_sec += skipped.st_size;
    }
    return result;
}
