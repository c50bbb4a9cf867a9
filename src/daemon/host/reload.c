/* Loading and reloading: a new config is built apart, and swapped in between frames. */
#include "config/changes.h"
#include "daemon/host/daemon.h"
#include "platform/file_version.h"
#include "platform/log.h"

enum { CHANGES_LOGGED = 200 };

bool daemon_load(struct daemon *daemon)
{
    struct problems *problems = &daemon->problems;
    problems_free(problems);
    list_free(&daemon->watched);
    struct config *config = config_load_watched(daemon->config_file, problems, &daemon->watched);
    if (daemon->token_file)
        watched_files_add(&daemon->watched, daemon->token_file);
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
    struct storage *storage = &daemon->storage;
    storage_use_config(storage, daemon->config);
    FOR_EACH (struct hosted_world, hosted, &daemon->worlds) {
        session_use_config(hosted->session, daemon->config);
        recorder_note(&hosted->recorder, JOURNAL_CONFIG, storage->config_text.data,
                      storage->config_text.size);
        push_queue_check_callback(hosted->queue);
    }
    connections_limit(&daemon->connections, &daemon->config->server, daemon->tokens);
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
