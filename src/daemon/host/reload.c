/* Loading and reloading: a new config is built apart, and swapped in between frames. */
#include <errno.h>
#include <stdlib.h>

#include "config/changes.h"
#include "config/source.h"
#include "daemon/host/daemon.h"
#include "platform/file_version.h"
#include "platform/log.h"
#include "platform/path.h"
#include "platform/system.h"
#include "storage/mesh_files.h"

enum { CHANGES_LOGGED = 200, CA_FILE_BYTES_MAX = 16 << 20 };

/* What one reading of the files gave. */
struct loaded {
    struct config *config;
    struct tokens *tokens;
    struct problems problems;
    struct list watched;
};

struct reload {
    struct job job;
    struct daemon *daemon; /* the work may use only its store and the names of its files */
    reload_listener *listener;
    void *context;
    struct units units_before;
    json_t *own_meshes;  /* of the worlds' own maps */
    struct list rebuilt; /* of struct map_mesh: those in the new units */
    struct loaded loaded;
};

static const char *fault_of_ca_file(const char *path)
{
    if (!path_is_absolute(path))
        return "it is not a full path";
    struct bytes file = file_read(path, CA_FILE_BYTES_MAX);
    if (!file.data)
        return strerror(errno);
    bool is_pem = strstr(file.data, "-----BEGIN CERTIFICATE-----");
    free(file.data);
    return is_pem ? NULL : "it holds no certificate in PEM format";
}

/* Not part of reading a config, since that of a journal is read on other machines too. */
static void check_ca_file(struct loaded *loaded, const char *key, const char *path)
{
    const char *fault = text_given(path) ? fault_of_ca_file(path) : NULL;
    if (!fault)
        return;
    watched_files_add(&loaded->watched, path);
    problems_add(&loaded->problems, true, key, "cannot use %s: %s", path, fault);
    sources_locate(&loaded->config->sources, &loaded->problems);
}

static void load(const struct daemon *daemon, struct loaded *loaded)
{
    loaded->config = config_load_watched(daemon->config_file, &loaded->problems, &loaded->watched);
    const struct config *config = loaded->config;
    if (config)
        check_ca_file(loaded, "push.ca_file", config->push.ca_file);
    if (config && config->telemetry.webhook)
        check_ca_file(loaded, "telemetry.webhook.ca_file", config->telemetry.webhook->ca_file);
    if (!daemon->token_file)
        return;
    watched_files_add(&loaded->watched, daemon->token_file);
    loaded->tokens = tokens_read(daemon->token_file, &loaded->problems);
}

static void loaded_free(struct loaded *loaded)
{
    config_free(loaded->config);
    tokens_free(loaded->tokens);
    problems_free(&loaded->problems);
    list_free(&loaded->watched);
}

/* Leaves in `loaded` what it replaces, and what it refuses. */
static bool put_in_force(struct daemon *daemon, struct loaded *loaded)
{
    struct loaded old = {daemon->config, daemon->tokens, daemon->problems, daemon->watched};
    bool is_sound = !loaded->problems.errors;
    daemon->problems = loaded->problems;
    daemon->watched = loaded->watched;
    loaded->problems = old.problems;
    loaded->watched = old.watched;
    problems_print(&daemon->problems, stderr);
    if (is_sound) {
        daemon->config = loaded->config;
        daemon->configs_loaded++;
        daemon->tokens = loaded->tokens;
        *loaded = old;
    }
    return is_sound;
}

bool daemon_load(struct daemon *daemon)
{
    struct loaded loaded = {0};
    load(daemon, &loaded);
    bool is_sound = put_in_force(daemon, &loaded);
    loaded_free(&loaded);
    return is_sound;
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

/* To the byte, as a journal would record it. */
static bool is_unchanged(const struct daemon *daemon, const struct loaded *replaced)
{
    struct bytes text = pack_exact_text(daemon->config->effective);
    bool is_same = text_equal(text.data, daemon->storage.config_text.data) &&
                   text_equal(replaced->config->name, daemon->config->name);
    free(text.data);
    return is_same;
}

/* No world needs to hear of it. The files may still differ, in their comments and lines. */
static void keep_config(struct daemon *daemon, struct loaded *replaced)
{
    struct config *same = daemon->config;
    struct list sources = same->sources;
    daemon->config = replaced->config;
    replaced->config = same;
    same->sources = daemon->config->sources;
    daemon->config->sources = sources;
}

static json_t *swap_in(struct daemon *daemon, struct loaded *loaded)
{
    if (!put_in_force(daemon, loaded)) {
        log_line("reload failed; the config from before stays in force");
        system_notify("STATUS=The last reload failed; the config from before stays in force");
        telemetry_reload(daemon, NULL);
        return NULL;
    }
    json_t *changes = config_changes(loaded->config, daemon->config);
    if (is_unchanged(daemon, loaded))
        keep_config(daemon, loaded);
    else
        spread_config(daemon);
    connections_limit(&daemon->connections, &daemon->config->server, daemon->tokens);
    telemetry_reload(daemon, changes);
    log_changes(daemon, changes);
    system_notify("STATUS=Reloaded");
    return changes;
}

static void work(struct job *job)
{
    struct reload *reload = (struct reload *)job;
    load(reload->daemon, &reload->loaded);
    const struct config *config = reload->loaded.config;
    if (config && config->mesh.shape)
        mesh_files_keep(&reload->daemon->storage.store, config->mesh.shape);
    if (!config || units_equal(&config->rules.units, &reload->units_before))
        return;
    for (size_t i = 0; i < json_array_size(reload->own_meshes); i++) {
        struct problems problems = {0};
        struct map_mesh *held = list_add(&reload->rebuilt, sizeof *held);
        *held = map_mesh_of_world(json_array_get(reload->own_meshes, i), &config->rules.units,
                                  &problems);
        problems_free(&problems);
    }
}

static void begin(struct reload *reload)
{
    struct daemon *daemon = reload->daemon;
    reload->units_before = daemon->config->rules.units;
    reload->own_meshes = json_array();
    FOR_EACH (const struct hosted_world, hosted, &daemon->worlds)
        if (hosted->session->map && hosted->session->map->mesh.shape)
            json_array_append(reload->own_meshes,
                              json_object_get(hosted->session->map->json, "mesh"));
    jobs_add(&daemon->jobs, &reload->job);
}

/* Reloads take turns, so that the last to be asked for is the last to be put in force. */
static void finish(struct job *job, bool is_stopping)
{
    struct reload *reload = (struct reload *)job;
    struct daemon *daemon = reload->daemon;
    json_t *changes = is_stopping ? NULL : swap_in(daemon, &reload->loaded);
    if (reload->listener)
        reload->listener(daemon, changes, is_stopping, reload->context);
    json_decref(changes);
    json_decref(reload->own_meshes);
    FOR_EACH (struct map_mesh, held, &reload->rebuilt)
        map_mesh_release(held);
    list_free(&reload->rebuilt);
    loader_retire_config(&daemon->loader, reload->loaded.config);
    reload->loaded.config = NULL;
    loaded_free(&reload->loaded);
    free(list_remove(&daemon->reloads, reload));
    if (daemon->reloads.count && is_stopping)
        finish(daemon->reloads.items[0], true);
    else if (daemon->reloads.count)
        begin(daemon->reloads.items[0]);
}

void daemon_reload(struct daemon *daemon, reload_listener *listener, void *context)
{
    struct reload *reload = list_add(&daemon->reloads, sizeof *reload);
    reload->job = (struct job){.work = work, .finish = finish};
    reload->daemon = daemon;
    reload->listener = listener;
    reload->context = context;
    if (daemon->reloads.count == 1)
        begin(reload);
}
