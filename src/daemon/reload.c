/* Reloading: the new config is built aside, and swapped in between frames. */
#include "codec/json_out.h"
#include "daemon/daemon.h"
#include "daemon/log.h"
#include "daemon/server.h"

json_t *daemon_reload(struct daemon *daemon)
{
    problems_free(&daemon->problems);
    struct config *config = config_load(daemon->config_file, &daemon->problems);
    problems_print(&daemon->problems, stderr);
    if (!config) {
        log_line("reload failed; the config from before stays in force");
        return NULL;
    }
    struct config *old = daemon->config;
    json_t *changes = config_changes(old, config);
    daemon->config = config;
    FOR_EACH (struct hosted, hosted, &daemon->worlds)
        game_use_config(hosted->game, config);
    server_apply_limits(daemon);
    config_free(old);

    for (size_t i = 0; i < json_array_size(changes); i++)
        log_line("changed: %s", json_get_text(json_array_get(changes, i), "key"));
    log_line("reloaded %s: %zu changes", config->name, json_array_size(changes));
    return changes;
}
