#include "director/arbiter/spawner.h"

#include "director/arbiter/admission.h"
#include "director/model/verdict.h"

struct spawner spawner_for(struct world *world, const struct spawner_setup *setup)
{
    struct spawner spawner = {
        .world = world, .name = setup->kind->name, .settings = setup->settings};
    FOR_EACH (const struct spawner_state, each, &world->spawners)
        if (each->kind == setup->kind)
            spawner.state = each->state;
    return spawner;
}

struct bid *spawner_bid(const struct spawner *spawner, enum bid_kind kind, struct group *group,
                        const char *role, const char *subject, const char *key)
{
    struct world *world = spawner->world;
    struct bid *bid = arena_take(&world->scratch, sizeof *bid);
    bid->kind = kind;
    bid->group = group;
    bid->key = key;
    TEXT_SET(bid->claim.spawner, spawner->name);
    TEXT_SET(bid->claim.role, role);
    TEXT_SET(bid->claim.subject, subject);
    list_push_in(&world->scratch, &world->bids, bid);
    return bid;
}

void bid_add_member(struct world *world, struct bid *bid, const char *archetype, int count)
{
    struct head_count *member = arena_take(&world->scratch, sizeof *member);
    *member = (struct head_count){archetype, count};
    list_push_in(&world->scratch, &bid->members, member);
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
    verdicts_add(spawner->world, &verdict);
}

void spawner_abstain(const struct spawner *spawner, const struct group *group, const char *subject,
                     struct refusal why)
{
    spawner_abstain_with(spawner, group, subject, why, NULL);
}

struct refusal spawner_may_attack(const struct spawner *spawner, struct group *group,
                                  const struct player *player)
{
    return admit_attack(spawner->world, spawner->name, group, player);
}

const char *spawner_key(const struct spawner *spawner, const struct entry *entry, const char *name)
{
    size_t length = strlen(entry->path);
    size_t name_size = strlen(name) + 1;
    char *key = arena_take(&spawner->world->scratch, length + 1 + name_size);
    memcpy(key, entry->path, length + 1);
    key[length] = '.';
    memcpy(key + length + 1, name, name_size);
    return key;
}

double spawner_elapsed_s(const struct spawner *spawner)
{
    return spawner->world->clock_s - spawner->world->decided_s;
}
