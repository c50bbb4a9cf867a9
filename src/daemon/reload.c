/* Loading and reloading: a new config is built aside, and swapped in between frames. */
#include "codec/json_out.h"
#include "daemon/daemon.h"
#include "daemon/log.h"
#include "daemon/server.h"

bool daemon_load(struct daemon *daemon)
{
    struct problems *problems = &daemon->problems;
    problems_free(problems);
    struct config *config = config_load(daemon->config_file, problems);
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

json_t *daemon_reload(struct daemon *daemon)
{
    struct config *old = daemon->config;
    if (!daemon_load(daemon)) {
        log_line("reload failed; the config from before stays in force");
        return NULL;
    }
    json_t *changes = config_changes(old, daemon->config);
    spread_config(daemon);
    config_free(old);

    for (size_t i = 0; i < json_array_size(changes); i++)
        log_line("changed: %s", json_get_text(json_array_get(changes, i), "key"));
    log_line("reloaded %s: %zu changes", daemon->config->name, json_array_size(changes));
    return changes;
}
