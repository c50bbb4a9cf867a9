#include "platform/folder.h"

#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "director/base/text.h"

bool folder_make_one(const char *path)
{
    return mkdir(path, 0700) == 0;
}

bool folder_remove(const char *path)
{
    return rmdir(path) == 0;
}

bool folder_resolve(const char *path, char full[FOLDER_PATH_SIZE])
{
    char *resolved = realpath(path, NULL);
    if (!resolved)
        return false;
    text_copy(full, FOLDER_PATH_SIZE, resolved);
    free(resolved);
    return true;
}

/* By the XDG rules, under which a relative XDG_STATE_HOME does not count. */
void folder_for_state(char path[FOLDER_PATH_SIZE])
{
    const char *state_home = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    const struct passwd *user = text_given(home) ? NULL : getpwuid(getuid());
    if (user)
        home = user->pw_dir;
    if (state_home && state_home[0] == '/')
        text_format(path, FOLDER_PATH_SIZE, "%s/directord", state_home);
    else
        text_format(path, FOLDER_PATH_SIZE, "%s/.local/state/directord", home ? home : ".");
}
