#include "director/spawner.h"

#include "director/gate.h"
#include "director/verdict.h"

struct turn turn_for(struct world *world, const struct spawner_setup *setup)
{
    struct turn turn = {.world = world, .name = setup->kind->name, .settings = setup->settings};
    FOR_EACH (const struct spawner_state, spawner, &world->spawners)
        if (spawner->kind == setup->kind)
            turn.state = spawner->state;
    return turn;
}

struct bid *turn_bid(const struct turn *turn, enum bid_class class, struct group *group,
                     const char *role, const char *subject, const char *key)
{
    struct world *world = turn->world;
    struct bid *bid = arena_take(&world->scratch, sizeof *bid);
    bid->class = class;
    bid->group = group;
    bid->key = key;
    TEXT_SET(bid->claim.spawner, turn->name);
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

void turn_abstain_with(const struct turn *turn, const struct group *group, const char *subject,
                       struct refusal why, const struct list *factors)
{
    struct verdict verdict = {.spawner = turn->name,
                              .group = group ? group->id : NULL,
                              .subject = subject,
                              .outcome = why};
    if (factors)
        verdict.factors = *factors;
    verdicts_add(turn->world, &verdict);
}

void turn_abstain(const struct turn *turn, const struct group *group, const char *subject,
                  struct refusal why)
{
    turn_abstain_with(turn, group, subject, why, NULL);
}

struct refusal turn_may_attack(const struct turn *turn, struct group *group,
                               const struct player *player)
{
    return gate_attack(turn->world, turn->name, group, player);
}

const char *turn_key(const struct turn *turn, const struct entry *entry, const char *name)
{
    size_t length = strlen(entry->path);
    size_t name_size = strlen(name) + 1;
    char *key = arena_take(&turn->world->scratch, length + 1 + name_size);
    memcpy(key, entry->path, length + 1);
    key[length] = '.';
    memcpy(key + length + 1, name, name_size);
    return key;
}

double turn_elapsed_s(const struct turn *turn)
{
    return turn->world->clock_s - turn->world->decided_s;
}
