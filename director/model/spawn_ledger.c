#include "director/model/spawn_ledger.h"

#include "director/model/failure_streak.h"
#include "director/model/finder.h"
#include "director/model/news.h"

/* Longer numbers cannot be reached by counting, so they are no danger. */
enum { ID_DIGITS_MAX = 15, REMEMBERED_MAX = 128, DOUBLINGS_MAX = 20 };

/* Of the game's own that are gone, and again of the director's, whatever the clock does. */
enum { LAPSED_MAX = 4096 };
/* A game may tell of a kill, or list the body, this long after the NPC was last there. */
static const double LATE_NEWS_S = 2;

struct npc *ledger_reserve(struct actors *actors, const struct npc *draft)
{
    char id[WORD_SIZE];
    do
        TEXT_FORMAT(id, "d%lld", (long long)++actors->npcs_made);
    while (table_find(&actors->npcs, id));
    struct npc *npc = TABLE_ENSURE(&actors->npcs, struct npc, id, id);
    *npc = *draft;
    TEXT_SET(npc->id, id);
    npc->presence = NPC_PENDING;
    npc->changed_s = npc->near_s = actors->tick->clock_s;
    list_push(&actors->active, npc);
    finder_add_npc(actors, npc);
    return npc;
}

/* How the spawner that made the NPC has fared with the group nearest to it. */
static struct spawner_history *history_of(const struct actors *actors, const struct npc *npc)
{
    const struct player *nearest =
        npc->sent_player ? npc->sent_player : find_nearest_player(actors, npc->location.pos);
    return nearest && nearest->group ? group_history(nearest->group, npc->origin.spawner) : NULL;
}

void ledger_post(struct actors *actors, struct npc *npc)
{
    struct spawner_history *history = npc->presence == NPC_PENDING ? history_of(actors, npc) : NULL;
    if (history)
        history->failures = 0;
    if (npc->presence == NPC_PENDING)
        streaks_note_success(actors, npc->origin.spawner);
    npc->presence = NPC_ALIVE;
    npc->changed_s = npc->near_s = actors->tick->clock_s;
}

void ledger_back_off(const struct actors *actors, struct spawner_history *history, double decided_s,
                     const char *reason)
{
    const struct retry_rules *rules = &actors->rules->retry;
    const struct tick *tick = actors->tick;
    TEXT_SET(history->failure, reason);
    if (decided_s < history->failed_s && history->failures > 0)
        return; /* of a batch that has been counted */
    double doublings =
        text_equal(reason, REASON_OCCUPIED) ? 0 : lesser(history->failures, DOUBLINGS_MAX);
    history->failures++;
    history->failed_s = tick->clock_s;
    history->retry_s = tick->clock_s + lesser(rules->max_s, rules->first_s * exp2(doublings));
}

static void give_up(const struct tick *tick, struct npc *npc)
{
    npc->presence = NPC_GONE;
    npc->changed_s = tick->clock_s;
}

void ledger_fail(struct actors *actors, struct scene *scene, struct npc *npc, const char *reason)
{
    if (npc->presence != NPC_PENDING)
        return;
    struct spawner_history *history = npc->dismissed ? NULL : history_of(actors, npc);
    if (history)
        ledger_back_off(actors, history, npc->changed_s, reason ? reason : "failed");
    if (!npc->dismissed)
        place_memory_note_failure(&scene->places, &npc->location, reason, actors->tick->clock_s);
    if (!npc->dismissed && npc->journey.guessed && !(reason && text_equal(reason, REASON_OCCUPIED)))
        place_memory_note_guess(&scene->places, false);
    if (!npc->dismissed)
        streaks_note_failure(actors, npc->origin.spawner, reason);
    outbox_recall(&actors->outbox, npc->command);
    give_up(actors->tick, npc);
}

void ledger_fail_command(struct actors *actors, struct scene *scene, int64_t command,
                         const char *reason)
{
    FOR_EACH_FOUND (struct npc, npc, find_npcs_commanded(actors, command)) {
        if (npc->command == command && command > 0) {
            npc->becoming[0] = '\0';
            ledger_fail(actors, scene, npc, reason);
        }
    }
    outbox_recall(&actors->outbox, command);
}

void ledger_expire(struct actors *actors, struct scene *scene)
{
    double overdue_s = actors->tick->time_s - actors->rules->retry.report_s;
    FOR_EACH (struct npc, npc, &actors->npcs) {
        bool is_awaited = npc->presence == NPC_PENDING || (npc->command && npc->becoming[0]);
        if (is_awaited && npc->expires_s < overdue_s) {
            npc->becoming[0] = '\0';
            ledger_fail(actors, scene, npc, "expired before the game reported it");
        }
    }
}

void ledger_restart(const struct actors *actors)
{
    FOR_EACH (struct npc, npc, &actors->npcs) {
        if (npc->presence == NPC_PENDING)
            give_up(actors->tick, npc);
        npc->becoming[0] = '\0';
        npc->command = 0;
        npc->despawned_s = 0;
    }
}

int64_t ledger_id_number(const char *id, const char *prefix)
{
    if (strncmp(id, prefix, strlen(prefix)) != 0)
        return 0;
    const char *digits = id + strlen(prefix);
    int64_t number = 0;
    for (int i = 0; digits[i]; i++) {
        if (digits[i] < '0' || digits[i] > '9' || i >= ID_DIGITS_MAX)
            return 0;
        number = number * 10 + (digits[i] - '0');
    }
    return number;
}

void ledger_avoid_id(struct actors *actors, const char *id)
{
    int64_t number = ledger_id_number(id, "d");
    if (number > actors->npcs_made)
        actors->npcs_made = number;
}

static bool may_turn_up(const struct npc *npc)
{
    return npc->presence == NPC_GONE && npc_is_ours(npc) && npc->despawned_s == 0;
}

static bool has_lapsed(const struct npc *npc)
{
    return (npc->presence == NPC_GONE || npc->presence == NPC_DEAD) && !npc->reported;
}

void ledger_forget(struct actors *actors)
{
    if (actors->npcs.count == actors->active.count)
        return;
    /* Telemetry has yet to read of these. */
    FOR_EACH (const struct news, news, &actors->news)
        if (news->npc)
            news->npc->in_news = true;

    size_t remembered = 0;
    size_t lapsed[2] = {0};
    FOR_EACH (const struct npc, npc, &actors->npcs) {
        remembered += may_turn_up(npc);
        if (has_lapsed(npc))
            lapsed[npc_is_ours(npc)]++;
    }
    double remember_s = actors->rules->retry.remember_s;
    if (remembered > REMEMBERED_MAX)
        remember_s *= (double)REMEMBERED_MAX / (double)(remembered * 4);

    size_t kept = 0;
    FOR_EACH (struct npc, npc, &actors->npcs) {
        double kept_s = may_turn_up(npc) ? greater(remember_s, LATE_NEWS_S) : LATE_NEWS_S;
        if (has_lapsed(npc) && !npc->in_news &&
            (actors->tick->clock_s - npc->changed_s > kept_s ||
             lapsed[npc_is_ours(npc)] > LAPSED_MAX)) {
            finder_drop_npc(actors, npc);
            record_free(&npc_record, npc);
        } else {
            actors->npcs.items[kept++] = npc;
        }
    }
    actors->npcs.count = kept;
}
