#include "ctl/common/client.h"
#include "ctl/common/frames_file.h"
#include "ctl/common/print.h"
#include "json/fault.h"

static bool open_world(struct ctl *ctl)
{
    char path[PATH_SIZE];
    if (!ctl_flag(ctl, "open") && !ctl_flag(ctl, "seed"))
        return true;
    json_t *body = json_pack("{sb}", "reset", true);
    json_put_given(body, "seed", ctl_flag(ctl, "seed"));
    client_world_path(ctl, ctl->arguments[0], "/open", path);
    json_t *opened = client_post(ctl, path, body);
    json_decref(opened);
    return opened != NULL;
}

/* A refused frame is reported and the rest are still sent, so that replies match lines. */
static bool feed(struct ctl *ctl, struct frames_file *file, const char *path)
{
    while (frames_file_next(file)) {
        struct answer answer = client_send(ctl, path, file->line, file->length);
        if (!answer.json)
            return false;
        print_json(answer.json);
        fflush(stdout);
        if (answer.status != STATUS_OK)
            frames_file_blame(file,
                              json_get_text(json_object_get(answer.json, "error"), "message"));
        json_decref(answer.json);
    }
    return true;
}

static int run(struct ctl *ctl)
{
    struct frames_file file;
    char path[PATH_SIZE];
    if (!client_world_path(ctl, ctl->arguments[0], "/frames", path) ||
        !frames_file_open(&file, ctl->arguments[1]))
        return EXIT_FAILURE;
    bool fed = open_world(ctl) && feed(ctl, &file, path);
    return frames_file_close(&file) && fed ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct flag flags[] = {
    {"open", NULL, "first open the world afresh, forgetting all that it holds"},
    {"seed", "SEED", "the same, with this seed"},
    {0},
};

const struct ctl_command feed_command = {
    "feed",
    "WORLD FILE",
    2,
    2,
    "Send a JSON Lines file of frames (- for standard input), and print each reply",
    flags,
    run};
