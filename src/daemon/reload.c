/* Loading and reloading: a new config is built aside, and swapped in between frames. */
#include "codec/changes.h"
#include "codec/stamp.h"
#include "daemon/daemon.h"
#include "daemon/log.h"
#include "daemon/server.h"

enum { CHANGES_LOGGED = 200 };

bool daemon_load(struct daemon *daemon)
{
    struct problems *problems = &daemon->problems;
    problems_free(problems);
    list_free(&daemon->stamps);
    struct config *config = config_load_stamped(daemon->config_file, problems, &daemon->stamps);
    if (daemon->token_file)
        stamps_add(&daemon->stamps, daemon->token_file);
    struct tokens *tokens = daemon->token_file ? tokens_read(daemon->token_file, problems) : NULL;
    problems_print(problems, stderr);
    if (problems->errors) {
        config_free(config);
        tokens_free(tokens);
        return false;
    }
    tokens_free(daemon->tokens);
    daemon->tokens = tokens;
    daemon->config = config;
    return true;
}

static void spread_config(struct daemon *daemon)
{
    struct archive *archive = &daemon->archive;
    archive_use_config(archive, daemon->config);
    FOR_EACH (struct hosted, hosted, &daemon->worlds) {
        game_use_config(hosted->game, daemon->config);
        recorder_note(&hosted->recorder, JOURNAL_CONFIG, archive->config_text.data,
                      archive->config_text.size);
        courier_check_callback(hosted->courier);
    }
    server_apply_limits(daemon);
}

static void log_changes(const struct daemon *daemon, const json_t *changes)
{
    size_t count = json_array_size(changes);
    for (size_t i = 0; i < count && i < CHANGES_LOGGED; i++) {
        char line[CHANGE_SIZE];
        change_describe(json_array_get(changes, i), line);
        log_line("changed: %s", line);
    }
    log_line("reloaded %s: %zu change%s", daemon->config->name, count, count == 1 ? "" : "s");
}

json_t *daemon_reload(struct daemon *daemon)
{
    struct config *old = daemon->config;
    if (!daemon_load(daemon)) {
        log_line("reload failed; the config from before stays in force");
        telemetry_reload(daemon, NULL);
        return NULL;
    }
    json_t *changes = config_changes(old, daemon->config);
    spread_config(daemon);
    telemetry_reload(daemon, changes);
    config_free(old);
    log_changes(daemon, changes);
    return changes;
}
