#include "trace/record/job/boot.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/hash.h"

enum { TEXT_SIZE = 256 };

static bool read_text(const char *path, char text[TEXT_SIZE])
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ssize_t size = read(descriptor, text, TEXT_SIZE - 1);
    close(descriptor);
    text[size > 0 ? size : 0] = '\0';
    return size > 0;
}

static double namespace_shift(void)
{
    static const char title[] = "monotonic";
    char text[TEXT_SIZE];
    char *at = read_text("/proc/self/timens_offsets", text) ? strstr(text, title) : NULL;
    if (!at)
        return 0;
    long long seconds = strtoll(at + strlen(title), &at, 10);
    return (double)seconds + 1e-9 * (double)strtol(at, NULL, 10);
}

struct boot_clock boot_clock(void)
{
    char text[TEXT_SIZE] = "";
    if (!read_text("/proc/sys/kernel/random/boot_id", text))
        gethostname(text, sizeof text - 1);
    return (struct boot_clock){hash_bytes(text, strlen(text)), namespace_shift()};
}
