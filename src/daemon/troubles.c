#include "daemon/troubles.h"

#include "codec/json_out.h"
#include "daemon/clock.h"
#include "daemon/log.h"

enum { KEPT_MAX = 64, TROUBLE_SIZE = 1024 };

struct trouble {
    char text[TROUBLE_SIZE];
    double noted_s;
};

void troubles_note(struct daemon *daemon, const char *format, ...)
{
    char text[TROUBLE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    /* A game that retries must not fill the log with one line. */
    FOR_EACH (const struct trouble, known, &daemon->troubles)
        if (text_equal(known->text, text) && clock_now_s() - known->noted_s < DAY_S)
            return;
    struct trouble *trouble = list_add_bounded(&daemon->troubles, sizeof *trouble, KEPT_MAX);
    TEXT_SET(trouble->text, text);
    trouble->noted_s = clock_now_s();
    log_line("%s", text);
}

static void add_telemetry(json_t *texts, const struct telemetry *telemetry)
{
    char text[TROUBLE_SIZE];
    const struct webhook *webhook = &telemetry->webhook;
    int error = scribe_tally(telemetry->scribe).error;
    if (error) {
        TEXT_FORMAT(text, "telemetry cannot be written to disk: %s", strerror(error));
        json_array_append_new(texts, json_text(text));
    }
    if (webhook->failures) {
        TEXT_FORMAT(text, "the telemetry webhook fails (%s); %llu records have been dropped",
                    webhook->failure, (unsigned long long)webhook->dropped);
        json_array_append_new(texts, json_text(text));
    }
}

json_t *troubles_write(const struct daemon *daemon)
{
    const struct archive *archive = &daemon->archive;
    json_t *texts = json_array();
    char text[TROUBLE_SIZE];
    if (archive->failing) {
        TEXT_FORMAT(text, "the journal of %zu %s cannot be written to disk: %s", archive->failing,
                    archive->failing == 1 ? "world" : "worlds", strerror(archive->write_error));
        json_array_append_new(texts, json_text(text));
    }
    if (archive->sync_error) {
        TEXT_FORMAT(text, "checkpoints cannot be saved to disk: %s", strerror(archive->sync_error));
        json_array_append_new(texts, json_text(text));
    }
    add_telemetry(texts, &daemon->telemetry);
    FOR_EACH (const struct trouble, trouble, &daemon->troubles)
        if (clock_now_s() - trouble->noted_s < DAY_S)
            json_array_append_new(texts, json_text(trouble->text));
    return texts;
}
