#include "director/arbiter/spawner.h"

#include "director/arbiter/admission.h"
#include "director/model/verdict.h"
#include "director/pacing/arc.h"

void spawners_describe(struct rules *rules, struct arena *arena)
{
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners)
        if (setup->settings)
            setup->kind->describe(setup->settings, &rules->catalog, arena);
}

struct bid *spawner_bid(const struct spawner *spawner, enum bid_kind kind, struct group *group,
                        const char *role, const char *subject, const char *key)
{

    struct bid *bid = arena_take(&spawner->tick->scratch, sizeof *bid);
    bid->spawner = spawner;
    bid->kind = kind;
    bid->group = group;
    bid->key = key;
    TEXT_SET(bid->claim.spawner, spawner->name);
    TEXT_SET(bid->claim.role, role);
    TEXT_SET(bid->claim.subject, subject);
    list_push_in(&spawner->tick->scratch, spawner->bids, bid);
    return bid;
}

void bid_add_member(struct bid *bid, const char *archetype, int count)
{
    struct arena *scratch = &bid->spawner->tick->scratch;
    struct head_count *member = arena_take(scratch, sizeof *member);
    *member = (struct head_count){archetype, count};
    list_push_in(scratch, &bid->members, member);
    bid->count += count;
}

void spawner_abstain_with(const struct spawner *spawner, const struct group *group,
                          const char *subject, struct refusal why, const struct list *factors)
{
    struct verdict verdict = {.spawner = spawner->name,
                              .group = group ? group->id : NULL,
                              .subject = subject,
                              .outcome = why};
    if (factors)
        verdict.factors = *factors;
    verdicts_add(spawner->actors, &verdict);
}

void spawner_abstain(const struct spawner *spawner, const struct group *group, const char *subject,
                     struct refusal why)
{
    spawner_abstain_with(spawner, group, subject, why, NULL);
}

struct refusal spawner_may_act(const struct spawner *spawner, struct group *group,
                               struct player *player)
{
    struct bid bid = {.kind = BID_SUPPLY, .spawner = spawner, .group = group, .player = player};
    TEXT_SET(bid.claim.spawner, spawner->name);
    return admit_bid(spawner->actors, &bid);
}

struct refusal spawner_may_attack(const struct spawner *spawner, struct group *group,
                                  const struct player *player)
{
    return admit_attack(spawner->actors, spawner->name, group, player, false);
}

struct refusal spawner_may_attack_in_rest(const struct spawner *spawner, struct group *group)
{
    return admit_attack(spawner->actors, spawner->name, group, NULL, true);
}

void spawner_promise_fight(struct group *group, const char *key)
{
    group->promised_by = key;
}

void spawner_owe_answer(const struct spawner *spawner, struct group *group)
{
    group->owed_s = spawner->tick->clock_s;
}

void spawner_keep_warning(const struct spawner *spawner, struct group *group, const char *key)
{
    spawner_promise_fight(group, key);
    group->warned_s = spawner->tick->clock_s;
}

void spawner_report_victory(const struct spawner *spawner, struct group *group)
{
    arc_begin_rest(spawner->actors, group);
}

struct refusal spawner_may_top_up(const struct spawner *spawner, const struct group *group)
{
    return steering_may_top_up(spawner->rules, spawner->tick, group);
}

const char *spawner_key(const struct spawner *spawner, const struct entry *entry, const char *name)
{
    size_t length = strlen(entry->path);
    size_t name_size = strlen(name) + 1;
    char *key = arena_take(&spawner->tick->scratch, length + 1 + name_size);
    memcpy(key, entry->path, length + 1);
    key[length] = '.';
    memcpy(key + length + 1, name, name_size);
    return key;
}
