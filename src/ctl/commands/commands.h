/* The commands of directorctl, and the flags that all of them take. */
#ifndef CTL_COMMANDS_COMMANDS_H
#define CTL_COMMANDS_COMMANDS_H

#include "ctl/common/ctl.h"

enum { GLOBAL_URL, GLOBAL_TOKEN, GLOBAL_JSON, GLOBAL_HELP, GLOBAL_VERSION, GLOBAL_FLAGS };

/* Ends with NULL. */
extern const struct ctl_command *const ctl_commands[];
extern const struct flag ctl_global_flags[];

/* NULL if there is none of that name. */
const struct ctl_command *ctl_find_command(const char *name);

#endif
