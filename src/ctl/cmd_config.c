#include "ctl/client.h"
#include "ctl/print.h"

static void show(const struct ctl *ctl, const json_t *config)
{
    (void)ctl;
    json_dumpf(config, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15) | JSON_ENSURE_ASCII);
    putchar('\n');
}

static int run(struct ctl *ctl)
{
    return print_answer(ctl, client_get(ctl, "/v1/config"), show);
}

const struct ctl_command config_command = {
    "config", "", 0, 0, "Print the config in force, with every default written out", NULL, run};
