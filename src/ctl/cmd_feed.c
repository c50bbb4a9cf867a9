#include <errno.h>

#include "codec/fault.h"
#include "ctl/client.h"
#include "ctl/print.h"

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

/* A file of another kind gets one message, and not one for each of its lines. */
static const char *wrong_format(const char *first_line, size_t length)
{
    const char *start = first_line + strspn(first_line, " \t\xef\xbb\xbf");
    if (memchr(first_line, '\0', length))
        return "is in UTF-16, or is no text; save it as UTF-8";
    if (*start == '[' || (*start == '{' && !start[1 + strspn(start + 1, " \t\r\n")]))
        return "is a JSON list, or is indented; write each frame on one line, with nothing between";
    return NULL;
}

/* A refused frame is told of and the rest go on, so that replies stay in step with lines. */
static int feed(struct ctl *ctl, FILE *in, const char *path)
{
    int status = EXIT_SUCCESS;
    char *line = NULL;
    size_t room = 0;
    ssize_t length;
    bool begun = false;
    for (long number = 1; (length = getline(&line, &room, in)) >= 0; number++) {
        if (strspn(line, " \t\r\n") == (size_t)length)
            continue;
        const char *wrong = begun ? NULL : wrong_format(line, (size_t)length);
        begun = true;
        if (wrong) {
            status = ctl_fail("%s %s", ctl->arguments[1], wrong);
            break;
        }
        struct answer answer = client_send(ctl, path, line, (size_t)length);
        if (!answer.json) {
            status = EXIT_FAILURE;
            break;
        }
        print_json(answer.json);
        fflush(stdout);
        if (answer.status != STATUS_OK)
            status = ctl_fail("%s:%ld: %s", ctl->arguments[1], number,
                              json_get_text(json_object_get(answer.json, "error"), "message"));
        json_decref(answer.json);
    }
    free(line);
    if (!begun && !ferror(in))
        ctl_fail("%s holds no frames", ctl->arguments[1]);
    return ferror(in) ? ctl_fail("cannot read %s: %s", ctl->arguments[1], strerror(errno)) : status;
}

static int run(struct ctl *ctl)
{
    const char *file = ctl->arguments[1];
    char path[PATH_SIZE];
    if (!client_world_path(ctl, ctl->arguments[0], "/frames", path))
        return EXIT_FAILURE;
    FILE *in = text_equal(file, "-") ? stdin : fopen(file, "r");
    if (!in)
        return ctl_fail("cannot read %s: %s", file, strerror(errno));
    int status = open_world(ctl) ? feed(ctl, in, path) : EXIT_FAILURE;
    if (in != stdin)
        fclose(in);
    return status;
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
