#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "director/base/text.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

FILE *file_create(const char *path)
{
    return fopen(path, "wx");
}

int file_open(const char *path, enum file_mode mode)
{
    static const int flags[] = {[OPEN_TO_READ] = O_RDONLY,
                                [OPEN_TO_UPDATE] = O_RDWR,
                                [OPEN_OR_MAKE] = O_RDWR | O_CREAT,
                                [OPEN_EMPTIED] = O_RDWR | O_CREAT | O_TRUNC};
    return open(path, flags[mode] | O_CLOEXEC, 0600);
}

bool file_close(int file, bool succeeded)
{
    int error = errno;
    if (close(file) != 0 && succeeded)
        return false;
    errno = error;
    return succeeded;
}

int64_t file_read_at(int file, void *data, size_t size, size_t offset)
{
    return pread(file, data, size, (off_t)offset);
}

bool bytes_write_at(int file, const void *data, size_t size, size_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t written =
            pwrite(file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

int64_t file_size(int file)
{
    return lseek(file, 0, SEEK_END);
}

bool file_truncate(int file, size_t size)
{
    return ftruncate(file, (off_t)size) == 0;
}

bool file_lock(int file)
{
    return flock(file, LOCK_EX | LOCK_NB) == 0;
}

bool file_sync(int file)
{
    return fsync(file) == 0;
}

bool file_sync_path(const char *path)
{
    int file = file_open(path, OPEN_TO_READ);
    return file < 0 ? errno == ENOENT : file_close(file, file_sync(file));
}

bool file_sync_all(const char *folder, int file)
{
    (void)folder, (void)file;
#ifdef __linux__
    return syncfs(file) == 0;
#else
    sync();
    return true;
#endif
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool file_link(const char *from, const char *to)
{
    return link(from, to) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool file_touch(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

struct file_facts file_facts(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct file_facts){.kind = KIND_MISSING};
    if (!S_ISREG(status.st_mode))
        return (struct file_facts){.kind = S_ISDIR(status.st_mode) ? KIND_FOLDER : KIND_STREAM};
    char all[MESSAGE_SIZE];
    TEXT_FORMAT(all, "%ju %ju %jd %jd.%ld %jd.%ld", (uintmax_t)status.st_dev,
                (uintmax_t)status.st_ino, (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                status.st_mtim.tv_nsec, (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    return (struct file_facts){KIND_FILE, (double)status.st_size, (double)status.st_mtime,
                               text_hash(all)};
}

bool file_is_symbolic_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}
