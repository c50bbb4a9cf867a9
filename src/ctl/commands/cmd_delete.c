#include "ctl/common/client.h"
#include "ctl/common/print.h"
#include "json/fault.h"

static const struct flag flags[] = {
    {"close", NULL, "close a world that is in use, and then delete it"},
    {0},
};

static struct answer post(struct ctl *ctl, const char *world, const char *tail)
{
    char path[PATH_SIZE];
    return client_world_path(ctl, world, tail, path) ? client_send(ctl, path, "{}", strlen("{}"))
                                                     : (struct answer){0};
}

static struct answer delete_world(struct ctl *ctl, const char *world)
{
    struct answer answer = post(ctl, world, "/delete");
    if (answer.status != STATUS_CONFLICT || !ctl_flag(ctl, "close"))
        return answer;
    json_decref(answer.json);
    answer = post(ctl, world, "/close");
    if (answer.status != STATUS_OK)
        return answer;
    json_decref(answer.json);
    return post(ctl, world, "/delete");
}

static int run(struct ctl *ctl)
{
    int status = EXIT_SUCCESS;
    for (int i = 0; i < ctl->count; i++) {
        struct answer answer = delete_world(ctl, ctl->arguments[i]);
        if (!answer.json)
            return EXIT_FAILURE;
        if (answer.status != STATUS_OK)
            status = client_complain(ctl, answer.json);
        else if (ctl->json)
            print_json(answer.json);
        else
            print_line("Deleted %s.", ctl->arguments[i]);
        if (answer.status == STATUS_CONFLICT && !ctl_flag(ctl, "close"))
            ctl_fail("to close it and delete it, add --close");
        json_decref(answer.json);
    }
    return status;
}

const struct ctl_command delete_command = {
    "delete", "WORLD ...", 1, ARGUMENTS_MAX, "Delete all that is stored of these worlds, for good",
    flags,    run};
