#include "config/changes.h"
#include "ctl/common/client.h"
#include "ctl/common/print.h"

static void show(const struct ctl *ctl, const json_t *answer)
{
    (void)ctl;
    const json_t *changes = json_object_get(answer, "changed");
    print_problems(stdout, json_object_get(answer, "warnings"), "warning: ");
    print_line("Reloaded%s", json_array_size(changes) ? ":" : "; nothing changed.");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        char line[CHANGE_SIZE];
        change_describe(json_array_get(changes, i), line);
        print_line("  %s", line);
    }
}

static int run(struct ctl *ctl)
{
    return print_answer(ctl, client_post(ctl, "/v1/reload", json_object()), show);
}

const struct ctl_command reload_command = {
    "reload", "", 0, 0, "Have the daemon read its config again, and list what changed", NULL, run};
