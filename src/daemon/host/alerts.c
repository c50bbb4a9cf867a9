#include "daemon/host/alerts.h"

#include <stdlib.h>

#include "director/model/failure_streak.h"
#include "json/json_out.h"
#include "platform/clock.h"
#include "platform/log.h"

enum { KEPT_MAX = 64, ALERT_SIZE = 1024 };

struct alert {
    char text[ALERT_SIZE];
    double noted_s;
};

struct refused_world {
    char id[WORLD_ID_SIZE];
    char text[ALERT_SIZE];
};

void alerts_note(struct daemon *daemon, const char *format, ...)
{
    char text[ALERT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    /* A game that retries must not fill the log with one line. */
    FOR_EACH (const struct alert, known, &daemon->alerts)
        if (text_equal(known->text, text) && clock_now_s() - known->noted_s < DAY_S)
            return;
    struct alert *alert = list_add_bounded(&daemon->alerts, sizeof *alert, KEPT_MAX);
    TEXT_SET(alert->text, text);
    alert->noted_s = clock_now_s();
    log_line("%s", text);
}

void alerts_set_refusal(struct daemon *daemon, const char *id, const char *cause)
{
    struct refused_world *known = table_find(&daemon->refused, id);
    if (known && !cause)
        free(list_remove(&daemon->refused, known));
    if (!cause)
        return;
    struct refused_world *world = TABLE_ENSURE(&daemon->refused, struct refused_world, id, id);
    TEXT_FORMAT(world->text, "world %s: is refused, and its files are left as they are: %s", id,
                cause);
    if (!known)
        log_line("%s", world->text);
}

static void add_telemetry(json_t *texts, const struct telemetry *telemetry)
{
    char text[ALERT_SIZE];
    const struct webhook *webhook = &telemetry->webhook;
    int error = telemetry_writer_tally(telemetry->writer).error;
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

static void add_failing_spawns(json_t *texts, const struct hosted_world *hosted)
{
    const struct actors *actors = &hosted->session->world->actors;
    if (!streaks_are_alarming(actors))
        return;
    FOR_EACH (const struct failure_streak, streak, &actors->failure_streaks) {
        char text[ALERT_SIZE];
        TEXT_FORMAT(text, "world %s: the last %d %s of the %s spawner failed; the last reason: %s",
                    hosted->id, streak->failures, streak->failures == 1 ? "spawn" : "spawns",
                    streak->spawner, streak->reason[0] ? streak->reason : "the game gave none");
        json_array_append_new(texts, json_text(text));
    }
}

static void add_storage(json_t *texts, const struct storage *storage)
{
    char text[ALERT_SIZE];
    if (!store_has_lock(&storage->store)) {
        TEXT_FORMAT(text,
                    "the state folder %s was deleted or moved while the daemon ran, and only the "
                    "worlds in memory are stored there again; restart the daemon",
                    storage->store.folder);
        json_array_append_new(texts, json_text(text));
    }
    if (storage->failing) {
        TEXT_FORMAT(text, "the journal of %zu %s cannot be written to disk: %s", storage->failing,
                    storage->failing == 1 ? "world" : "worlds", strerror(storage->write_error));
        json_array_append_new(texts, json_text(text));
    }
    if (storage->sync_error) {
        TEXT_FORMAT(text, "checkpoints cannot be saved to disk: %s", strerror(storage->sync_error));
        json_array_append_new(texts, json_text(text));
    }
    double checkpoint_bytes = syncer_checkpoint_bytes(storage->syncer);
    if (checkpoint_bytes > storage->rules->max_total_bytes) {
        TEXT_FORMAT(
            text,
            "the worlds' checkpoints alone take %.0f bytes, which is more than "
            "server.journal.max_total_bytes; delete worlds, or set server.world_retention_s",
            checkpoint_bytes);
        json_array_append_new(texts, json_text(text));
    }
    if (storage->store.logs != STORE_LOGS_OURS)
        json_array_append_new(
            texts, json_text("the redo log belongs to a later release, and is left as it is"));
}

json_t *alerts_write(const struct daemon *daemon)
{
    json_t *texts = json_array();
    add_storage(texts, &daemon->storage);
    add_telemetry(texts, &daemon->telemetry);
    FOR_EACH (const struct hosted_world, hosted, &daemon->worlds)
        add_failing_spawns(texts, hosted);
    FOR_EACH (const struct refused_world, world, &daemon->refused)
        json_array_append_new(texts, json_text(world->text));
    FOR_EACH (const struct alert, alert, &daemon->alerts)
        if (clock_now_s() - alert->noted_s < DAY_S)
            json_array_append_new(texts, json_text(alert->text));
    return texts;
}
