/*
 * An open file is its handle, of which only 32 bits count. The C library's descriptors would be
 * limited to 2048, and would keep an open file from being renamed.
 */
#include "platform/file.h"

#include <errno.h>
#include <windows.h>

#include "director/base/text.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/windows/errors.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
enum { CALL_BYTES_MAX = 1 << 30, RENAME_TRIES = 20 };

static const double BETWEEN_RENAMES_S = 0.01;
static const double TICKS_PER_S = 1e7;
static const double FROM_1601_TO_1970_S = 11644473600;

static int open_as(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    HANDLE file = CreateFileA(path, access, SHARE_ALL, NULL, disposition, flags, NULL);
    return with_errno(file != INVALID_HANDLE_VALUE) ? HandleToLong(file) : -1;
}

static HANDLE handle_of(int file)
{
    return LongToHandle(file);
}

static OVERLAPPED place_at(uint64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD one_call_of(size_t size)
{
    return size < CALL_BYTES_MAX ? (DWORD)size : CALL_BYTES_MAX;
}

FILE *file_create(const char *path)
{
    int file = open_as(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    return file >= 0 && file_close(file, true) ? fopen(path, "wb") : NULL;
}

int file_open(const char *path, enum file_mode mode)
{
    static const DWORD dispositions[] = {[OPEN_TO_READ] = OPEN_EXISTING,
                                         [OPEN_TO_UPDATE] = OPEN_EXISTING,
                                         [OPEN_OR_MAKE] = OPEN_ALWAYS,
                                         [OPEN_EMPTIED] = CREATE_ALWAYS};
    DWORD access = mode == OPEN_TO_READ ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE;
    return open_as(path, access, dispositions[mode], FILE_ATTRIBUTE_NORMAL);
}

bool file_close(int file, bool succeeded)
{
    BOOL closed = CloseHandle(handle_of(file));
    return succeeded && with_errno(closed);
}

int64_t file_read_at(int file, void *data, size_t size, size_t offset)
{
    OVERLAPPED place = place_at(offset);
    DWORD got = 0;
    bool read = ReadFile(handle_of(file), data, one_call_of(size), &got, &place) ||
                GetLastError() == ERROR_HANDLE_EOF;
    return with_errno(read) ? (int64_t)got : -1;
}

bool bytes_write_at(int file, const void *data, size_t size, size_t offset)
{
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written) {
        OVERLAPPED place = place_at(offset + done);
        if (!with_errno(WriteFile(handle_of(file), (const char *)data + done,
                                  one_call_of(size - done), &written, &place)))
            return false;
    }
    return true;
}

int64_t file_size(int file)
{
    LARGE_INTEGER size;
    return with_errno(GetFileSizeEx(handle_of(file), &size)) ? size.QuadPart : -1;
}

bool file_truncate(int file, size_t size)
{
    LARGE_INTEGER end = {.QuadPart = (LONGLONG)size};
    return with_errno(SetFilePointerEx(handle_of(file), end, NULL, FILE_BEGIN) &&
                      SetEndOfFile(handle_of(file)));
}

/* Locked bytes cannot be read, so it locks one that no file has, and the folder can be copied. */
bool file_lock(int file)
{
    OVERLAPPED place = place_at(INT32_MAX);
    return with_errno(LockFileEx(
        handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
}

bool file_sync(int file)
{
    return with_errno(FlushFileBuffers(handle_of(file)));
}

/* A folder is not synced: file_rename, which gives each file its name, asks to write through. */
bool file_sync_path(const char *path)
{
    if (file_facts(path).kind == KIND_FOLDER)
        return true;
    int file = file_open(path, OPEN_TO_UPDATE);
    return file < 0 ? errno == ENOENT : file_close(file, file_sync(file));
}

/* Only an administrator may sync a whole volume. */
bool file_sync_all(const char *folder, int file)
{
    (void)file;
    struct list files = {0};
    int error = 0;
    folder_list(folder, "", &files);
    FOR_EACH (const struct folder_file, each, &files)
        if (!file_sync_path(each->path))
            error = errno;
    list_free(&files);
    errno = error;
    return !error;
}

/* A reader of the file that is to be replaced, such as a virus scanner, holds this up a moment. */
bool file_rename(const char *from, const char *to)
{
    for (int tries = 1;; tries++) {
        if (with_errno(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
            return true;
        if (errno != EACCES || tries == RENAME_TRIES)
            return false;
        clock_sleep(BETWEEN_RENAMES_S);
    }
}

bool file_link(const char *from, const char *to)
{
    return with_errno(CreateHardLinkA(to, from, NULL));
}

bool file_remove(const char *path)
{
    return with_errno(DeleteFileA(path));
}

bool file_touch(const char *path)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    int file = file_open(path, OPEN_TO_UPDATE);
    return file >= 0 &&
           file_close(file, with_errno(SetFileTime(handle_of(file), NULL, NULL, &now)));
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static struct file_facts facts_of(const BY_HANDLE_FILE_INFORMATION *known)
{
    if (known->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return (struct file_facts){.kind = KIND_FOLDER};
    uint64_t size = joined(known->nFileSizeHigh, known->nFileSizeLow);
    uint64_t ticks =
        joined(known->ftLastWriteTime.dwHighDateTime, known->ftLastWriteTime.dwLowDateTime);
    char all[MESSAGE_SIZE];
    TEXT_FORMAT(all, "%lu %ju %ju %ju", known->dwVolumeSerialNumber,
                joined(known->nFileIndexHigh, known->nFileIndexLow), size, ticks);
    return (struct file_facts){KIND_FILE, (double)size,
                               (double)ticks / TICKS_PER_S - FROM_1601_TO_1970_S, text_hash(all)};
}

struct file_facts file_facts(const char *path)
{
    int file = open_as(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file < 0)
        return (struct file_facts){.kind = KIND_MISSING};
    BY_HANDLE_FILE_INFORMATION known;
    bool is_on_disk = GetFileType(handle_of(file)) == FILE_TYPE_DISK &&
                      GetFileInformationByHandle(handle_of(file), &known);
    file_close(file, true);
    return is_on_disk ? facts_of(&known) : (struct file_facts){.kind = KIND_STREAM};
}

bool file_is_symbolic_link(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}
