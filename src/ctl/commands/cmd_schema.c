#include "config/json_schema.h"
#include "ctl/common/print.h"

static int run(struct ctl *ctl)
{
    if (ctl->json)
        return print_answer(ctl, config_json_schema(), NULL);
    config_json_schema_print(stdout);
    return EXIT_SUCCESS;
}

const struct ctl_command schema_command = {
    "schema", "", 0, 0, "Print a JSON Schema of the config, for completion in editors", NULL, run};
