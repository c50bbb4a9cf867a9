#include "ctl/common/frames_file.h"

#include <errno.h>

#include "config/daemon_keys.h"
#include "util/utf8.h"

bool frames_file_open(struct frames_file *file, const char *name)
{
    *file =
        (struct frames_file){.name = name, .in = text_equal(name, "-") ? stdin : fopen(name, "r")};
    return file->in || !ctl_fail("cannot read %s: %s", name, strerror(errno));
}

static bool is_telemetry(const char *line)
{
    json_t *json = json_loads(line, 0, NULL);
    bool is_record = text_index(record_type_words, json_get_text(json, "type")) >= 0;
    json_decref(json);
    return is_record;
}

/* A file of another kind gets one message, and not one for each of its lines. */
static const char *wrong_format(const char *first_line, size_t length)
{
    const char *start = first_line + strspn(first_line, " \t" UTF8_BYTE_ORDER_MARK);
    if (memchr(first_line, '\0', length))
        return "is in UTF-16, or is not text; save it as UTF-8";
    if (*start == '[' || (*start == '{' && !start[1 + strspn(start + 1, " \t\r\n")]))
        return "is a JSON list, or is indented; write each frame on one line, with nothing between";
    return is_telemetry(start) ? "is telemetry, not frames; `report` and `export` read it" : NULL;
}

bool frames_file_next(struct frames_file *file)
{
    for (ssize_t length; (length = getline(&file->line, &file->room, file->in)) >= 0;) {
        file->length = (size_t)length;
        file->number++;
        if (strspn(file->line, " \t\r\n") == file->length)
            continue;
        const char *wrong = file->begun ? NULL : wrong_format(file->line, file->length);
        file->begun = true;
        if (wrong)
            file->failed = ctl_fail("%s %s", file->name, wrong);
        return !wrong;
    }
    if (ferror(file->in))
        file->failed = ctl_fail("cannot read %s: %s", file->name, strerror(errno));
    else if (!file->begun)
        ctl_fail("%s holds no frames", file->name);
    return false;
}

void frames_file_blame(struct frames_file *file, const char *message)
{
    file->failed = ctl_fail("%s:%ld: %s", file->name, file->number, message);
}

bool frames_file_close(struct frames_file *file)
{
    free(file->line);
    if (file->in != stdin)
        fclose(file->in);
    return !file->failed;
}
