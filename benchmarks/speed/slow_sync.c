/* Preloaded into a process, makes each of its syncs last SYNC_NANOSECONDS or longer.
 * It adds up their number and their nanoseconds in the 16-byte file SYNC_METER. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define SECOND INT64_C(1000000000)

static int64_t *meter;

__attribute__((constructor)) static void open_meter(void) {
    int file = open(getenv("SYNC_METER"), O_RDWR);
    meter = mmap(NULL, 2 * sizeof *meter, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (meter == MAP_FAILED) abort();
    close(file);
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static int slowly(long call, int file) {
    int64_t began = now(), end = began + SYNC_NANOSECONDS;
    int result = syscall(call, file), error = errno;
    struct timespec until = {end / SECOND, end % SECOND};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {}
    __atomic_add_fetch(&meter[0], 1, __ATOMIC_RELAXED);
    __atomic_add_fetch(&meter[1], now() - began, __ATOMIC_RELAXED);
    errno = error;
    return result;
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
