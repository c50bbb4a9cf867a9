#include "platform/folder.h"

#include <stdlib.h>
#include <windows.h>

#include "director/base/text.h"
#include "platform/file.h"
#include "platform/windows/errors.h"

bool folder_make_one(const char *path)
{
    return with_errno(CreateDirectoryA(path, NULL));
}

bool folder_remove(const char *path)
{
    return with_errno(RemoveDirectoryA(path));
}

static void turn_separators(char *path)
{
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

bool folder_resolve(const char *path, char full[FOLDER_PATH_SIZE])
{
    DWORD length = file_exists(path) ? GetFullPathNameA(path, FOLDER_PATH_SIZE, full, NULL) : 0;
    if (!length || length >= FOLDER_PATH_SIZE)
        return false;
    turn_separators(full);
    return true;
}

void folder_for_state(char path[FOLDER_PATH_SIZE])
{
    const char *local = getenv("LOCALAPPDATA");
    text_format(path, FOLDER_PATH_SIZE, "%s\\directord", text_given(local) ? local : ".");
}
