#include "platform/system.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "director/base/text.h"
#include "platform/file.h"

/* A POSIX process begins as the programs need it. */
void system_prepare(void)
{
}

long system_process_id(void)
{
    return getpid();
}

size_t system_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (size_t)cores : 1;
}

double system_cpu_s(void)
{
    struct timespec cpu = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
    return (double)cpu.tv_sec + (double)cpu.tv_nsec / 1e9;
}

double system_resident_bytes(void)
{
    struct bytes counts = file_read("/proc/self/statm", MESSAGE_SIZE);
    const char *resident = counts.data ? strchr(counts.data, ' ') : NULL;
    double pages = resident ? strtod(resident, NULL) : 0;
    free(counts.data);
    return pages * (double)sysconf(_SC_PAGESIZE);
}

size_t system_file_limit(void)
{
    struct rlimit files;
    return getrlimit(RLIMIT_NOFILE, &files) == 0 ? (size_t)files.rlim_cur : SIZE_MAX;
}

void system_raise_file_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

bool system_boot_id(char *id, size_t size)
{
    struct bytes line = file_read("/proc/sys/kernel/random/boot_id", MESSAGE_SIZE);
    int length = line.data ? (int)strcspn(line.data, " \n") : 0;
    text_format(id, size, "%.*s", length, length ? line.data : "");
    free(line.data);
    return length > 0;
}

void system_notify(const char *lines)
{
    const char *name = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!text_given(name) || strlen(name) >= sizeof address.sun_path)
        return;
    TEXT_SET(address.sun_path, name);
    if (name[0] == '@') /* Linux's abstract names, which are no files */
        address.sun_path[0] = '\0';
    int out = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (out < 0)
        return;
    sendto(out, lines, strlen(lines), 0, (const struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(name)));
    close(out);
}
