#include "config/config.h"
#include "ctl/common/print.h"

static int run(struct ctl *ctl)
{
    struct problems problems = {0};
    struct config *config = config_load(ctl->arguments[0], &problems);
    if (ctl->json) {
        json_t *result = json_pack("{sbsoso}", "valid", config != NULL, "errors",
                                   problems_write(&problems, true), "warnings",
                                   problems_write(&problems, false));
        print_json(result);
        json_decref(result);
    } else {
        problems_print(&problems, stderr);
        if (config)
            print_line("%s is valid", config->name);
    }
    int status = config ? EXIT_SUCCESS : EXIT_FAILURE;
    config_free(config);
    problems_free(&problems);
    return status;
}

const struct ctl_command check_command = {"check", "CONFIG", 1, 1, "Check a config, with no daemon",
                                          NULL,    run};
