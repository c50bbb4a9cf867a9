#include "ctl/client.h"
#include "ctl/print.h"

static void describe(char text[MESSAGE_SIZE], const json_t *value)
{
    char *dumped = value ? json_dumps(value, JSON_OUT_FLAGS | JSON_ENCODE_ANY) : NULL;
    text_format(text, MESSAGE_SIZE, "%.60s%s", dumped ? dumped : "(none)",
                dumped && strlen(dumped) > 60 ? "..." : "");
    free(dumped);
}

static void show(const struct ctl *ctl, const json_t *answer)
{
    (void)ctl;
    const json_t *changes = json_object_get(answer, "changed");
    print_problems(stdout, json_object_get(answer, "warnings"), "warning: ");
    print_line("Reloaded%s", json_array_size(changes) ? ":" : "; nothing changed.");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        char from[MESSAGE_SIZE];
        char to[MESSAGE_SIZE];
        describe(from, json_object_get(change, "from"));
        describe(to, json_object_get(change, "to"));
        print_line("  %s: %s -> %s", json_get_text(change, "key"), from, to);
    }
}

static int run(struct ctl *ctl)
{
    return print_answer(ctl, client_post(ctl, "/v1/reload", json_object()), show);
}

const struct ctl_command reload_command = {
    "reload", "", 0, 0, "Have the daemon read its config again, and list what changed", NULL, run};
