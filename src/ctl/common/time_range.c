#include "ctl/common/time_range.h"

#include <errno.h>

#include "ctl/common/client.h"

/* Seconds, minutes:seconds, or hours:minutes:seconds. */
static bool read_time(const struct ctl *ctl, const char *flag, double *time_s)
{
    const char *text = ctl_flag(ctl, flag);
    if (!text)
        return true;
    char *end;
    *time_s = strtod(text, &end);
    bool sound = end > text;
    for (int parts = 1; sound && *end == ':' && parts < 3; parts++) {
        const char *part = end + 1;
        double sixtieths = strtod(part, &end);
        sound = end > part && sixtieths >= 0 && sixtieths < 60;
        *time_s = *time_s * 60 + sixtieths;
    }
    return (sound && !*end && isfinite(*time_s)) ||
           !ctl_misuse(ctl, "--%s takes a game time, such as 750 or 12:30, not \"%s\"", flag, text);
}

bool time_range_read(const struct ctl *ctl, struct span *span_s)
{
    *span_s = (struct span){-INFINITY, INFINITY};
    return read_time(ctl, "from", &span_s->low) && read_time(ctl, "to", &span_s->high) &&
           (span_s->low <= span_s->high || !ctl_misuse(ctl, "--from is later than --to"));
}

bool ctl_state_folder(struct ctl *ctl, char folder[FOLDER_PATH_SIZE])
{
    const char *given = ctl_flag(ctl, "state");
    json_t *status = given || !ctl->url_is_given ? NULL : client_get(ctl, "/v1/status");
    if (!given && ctl->url_is_given && !status)
        return !ctl_fail("to read a state folder without its daemon, name it with --state");
    if (!given && !status)
        status = client_peek(ctl, "/v1/status");
    if (given || status)
        text_copy(folder, FOLDER_PATH_SIZE, given ? given : json_get_text(status, "state_dir"));
    else
        folder_for_state(folder);
    json_decref(status);
    struct list names = {0};
    bool is_readable = folder_names(folder, &names);
    list_free(&names);
    return is_readable || !ctl_fail("cannot read the state folder %s: %s; name one with --state",
                                    folder, strerror(errno));
}
