#include "platform/file_version.h"

#include <sys/stat.h>

#include "director/base/text.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

struct file_version file_version(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return (struct file_version){.state = FILE_MISSING_OR_EMPTY};
    if (!S_ISREG(status.st_mode))
        return (struct file_version){.state = FILE_PIPE};
    char facts[MESSAGE_SIZE];
    TEXT_FORMAT(facts, "%ju %ju %jd %jd.%ld %jd.%ld", (uintmax_t)status.st_dev,
                (uintmax_t)status.st_ino, (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                status.st_mtim.tv_nsec, (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    return (struct file_version){status.st_size ? FILE_WRITTEN : FILE_MISSING_OR_EMPTY,
                                 text_hash(facts)};
}

void watched_files_add(struct list *watched, const char *path)
{
    size_t size = strlen(path) + 1;
    struct watched_file *file = list_add(watched, sizeof *file + size);
    file->version = file_version(path);
    memcpy(file->path, path, size);
}
