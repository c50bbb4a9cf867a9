#include "ctl/commands/commands.h"

/* clang-format off */
#define COMMANDS(X) \
    X(status) X(intensity) X(watch) X(why) X(feed) X(override) X(delete) \
    X(init) X(check) X(config) X(schema) X(reload) \
    X(play) X(simulate) X(tune) X(replay) X(report) X(export) X(complete)
/* clang-format on */

#define DECLARE(name) extern const struct ctl_command name##_command;
COMMANDS(DECLARE)

#define ADDRESS(name) &name##_command,
const struct ctl_command *const ctl_commands[] = {COMMANDS(ADDRESS) NULL};

const struct flag ctl_global_flags[] = {
    {"url", "URL", "the daemon (default: $DIRECTOR_URL, else http://127.0.0.1:7420)"},
    {"token", "TOKEN", "the token that the daemon asks for (default: $DIRECTOR_TOKEN)"},
    {"json", NULL, "print JSON, for programs"},
    {"help", NULL, "show this help"},
    {"version", NULL, "show the version"},
    {0},
};

const struct ctl_command *ctl_find_command(const char *name)
{
    const struct ctl_command *const *each = ctl_commands;
    while (*each && !text_equal((*each)->name, name))
        each++;
    return *each;
}
