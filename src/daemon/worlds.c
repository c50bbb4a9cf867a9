#include "daemon/worlds.h"

#include <errno.h>
#include <stdlib.h>

#include "daemon/log.h"

enum { EPOCH_LETTERS = 10, STATUS_NO_STORAGE = 507 };

/* More than a world can have given out between its checkpoint and a crash. */
static const int64_t NPC_IDS_SKIPPED = 100000000;

/* It begins with a letter, lest a client take it for a number. */
void worlds_new_epoch(char epoch[WORD_SIZE])
{
    static const char letters[] = "abcdefghjkmnpqrstuvwxyz023456789";
    unsigned char bytes[EPOCH_LETTERS];
    evutil_secure_rng_get_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        epoch[i] = letters[bytes[i] % (i ? 32 : 16)];
    epoch[sizeof bytes] = '\0';
}

static bool save(const struct daemon *daemon, const struct game *game,
                 enum standing_at_checkpoint standing)
{
    /* Only when stopping is there no event loop to hold up. */
    if (store_write(&daemon->store, game, standing, standing == CHECKPOINT_STOPPED))
        return true;
    int error = errno;
    log_line("world %s: cannot be saved in %s: %s", game->id, daemon->store.folder,
             strerror(error));
    errno = error;
    return false;
}

static struct game *load(const struct daemon *daemon, const char *id,
                         enum standing_at_checkpoint *standing)
{
    struct fault fault = {0};
    struct game *game = store_read(&daemon->store, id, daemon->config, standing, &fault);
    if (fault.status)
        log_line("world %s: its checkpoint is set aside, for %s", id, fault.message);
    return game;
}

static void begin_epoch(struct game *game, const char *callback)
{
    char epoch[WORD_SIZE];
    char kept[CALLBACK_SIZE];
    worlds_new_epoch(epoch);
    TEXT_SET(kept, callback);
    struct request request = {.callback = kept, .difficulty = game->world->difficulty};
    game_open(game, &request, epoch, &(struct fault){0});
}

struct game *worlds_prepare(struct daemon *daemon, const char *id, struct fault *fault)
{
    int most = daemon->config->server.max_worlds;
    if (daemon->worlds.count >= (size_t)most) {
        fault_set(fault, STATUS_TOO_MANY, "too_many_worlds", NULL,
                  "%d worlds are open already (server.max_worlds); close one first", most);
        return NULL;
    }
    enum standing_at_checkpoint standing;
    struct game *game = load(daemon, id, &standing);
    if (!game)
        game = game_new(id, daemon->config, "");
    begin_epoch(game, NULL);
    return game;
}

struct hosted *worlds_admit(struct daemon *daemon, struct game *game)
{
    struct hosted *hosted = TABLE_ENSURE(&daemon->worlds, struct hosted, id, game->id);
    hosted->game = game;
    hosted->courier = courier_new(daemon->pusher, game);
    return hosted;
}

void worlds_opened(struct daemon *daemon, struct hosted *hosted)
{
    courier_restart(hosted->courier);
    save(daemon, hosted->game, CHECKPOINT_RUNNING);
    log_line("world %s: open, in epoch %s", hosted->id, hosted->game->epoch);
}

static void resume(struct daemon *daemon, const char *id)
{
    enum standing_at_checkpoint standing;
    struct game *game = load(daemon, id, &standing);
    if (!game || standing == CHECKPOINT_CLOSED) {
        game_free(game);
        return;
    }
    if (game->callback[0] && !push_allows(daemon->config, game->callback, &(struct fault){0})) {
        log_line("world %s: its callback is dropped, for push.hosts no longer lists it", id);
        game->callback[0] = '\0';
    }
    /* The epoch is kept only if no command id can recur, now or after a later crash. */
    if (standing == CHECKPOINT_RUNNING || !save(daemon, game, CHECKPOINT_RUNNING)) {
        log_line("world %s: did not stop cleanly; it goes on from its last checkpoint", id);
        game->world->npcs_made += NPC_IDS_SKIPPED;
        begin_epoch(game, game->callback);
        save(daemon, game, CHECKPOINT_RUNNING);
    }
    log_line("world %s: resumed, in epoch %s", id, game->epoch);
    courier_send(worlds_admit(daemon, game)->courier);
}

void worlds_resume(struct daemon *daemon)
{
    struct list ids = {0};
    store_list(&daemon->store, &ids);
    FOR_EACH (const char, id, &ids)
        resume(daemon, id);
    list_free(&ids);
}

static void release(struct hosted *hosted)
{
    courier_free(hosted->courier);
    game_free(hosted->game);
    free(hosted);
}

bool worlds_close(struct daemon *daemon, struct hosted *hosted, struct fault *fault)
{
    if (!save(daemon, hosted->game, CHECKPOINT_CLOSED))
        return fault_set(fault, STATUS_NO_STORAGE, "cannot_save", NULL,
                         "the world stays open, for it cannot be saved: %s", strerror(errno));
    log_line("world %s: closed", hosted->id);
    FOR_EACH (const struct hosted, other, &daemon->worlds) {
        if (other == hosted) {
            release(list_take(&daemon->worlds, other_index));
            break;
        }
    }
    return true;
}

bool worlds_stop(struct daemon *daemon)
{
    bool saved = true;
    FOR_EACH (struct hosted, hosted, &daemon->worlds) {
        saved = save(daemon, hosted->game, CHECKPOINT_STOPPED) && saved;
        release(hosted);
    }
    list_release(&daemon->worlds);
    return saved;
}
