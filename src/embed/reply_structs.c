#include "embed/reply_structs.h"

#include "json/json_out.h"
#include "lib/replies.h"

static const char *copy(struct arena *arena, const char *text)
{
    return text[0] ? arena_text(arena, text) : "";
}

static int32_t public_type(enum command_type type)
{
    switch (type) {
    case COMMAND_SPAWN:
        return DIRECTOR_COMMAND_SPAWN;
    case COMMAND_DESPAWN:
        return DIRECTOR_COMMAND_DESPAWN;
    case COMMAND_TRANSFORM:
        return DIRECTOR_COMMAND_TRANSFORM;
    case COMMAND_ORDER:
        return DIRECTOR_COMMAND_ORDER;
    case COMMAND_CUE:
        return DIRECTOR_COMMAND_CUE;
    case COMMAND_PLACE_ITEM:
        return DIRECTOR_COMMAND_PLACE_ITEM;
    case COMMAND_REMOVE_ITEM:
        return DIRECTOR_COMMAND_REMOVE_ITEM;
    }
    return 0;
}

static const director_command *write_command(struct arena *arena, const struct units *units,
                                             const struct command *command)
{
    struct vec pos = command->has_pos ? units_to_game(units, command->pos) : (struct vec){0};
    director_command *out = arena_take(arena, sizeof *out);
    *out = (director_command){
        .id = command->id,
        .type = public_type(command->type),
        .has_pos = command->has_pos,
        .has_value = command->has_value,
        .pos = {json_round(pos.x), json_round(pos.y), json_round(pos.z)},
        .radius = json_round(command->radius_m * units->units_per_meter),
        .value = command->has_value ? json_round(command->value) : 0,
        .duration_s = json_round(command->duration_s),
        .expires = json_round(command->expires_s),
        .strength = command->strength > 0 ? json_round(command->strength) : 1,
        .npc = copy(arena, command->npc),
        .item = copy(arena, command->item),
        .name = copy(arena, command->name),
        .archetype = copy(arena, command->archetype),
        .area = copy(arena, command->area),
        .delivery = copy(arena, command->delivery),
        .delivery_kind = copy(arena, command->delivery_kind),
        .player = copy(arena, command->player),
        .target = copy(arena, command->target),
        .spawner = copy(arena, command->spawner),
        .encounter = copy(arena, command->encounter),
        .style = copy(arena, command->style),
        .label = copy(arena, command->label),
        .outcome = copy(arena, command->outcome),
        .faction = copy(arena, command->faction),
    };
    return out;
}

static const director_meters *write_meters(struct arena *arena, const struct rules *rules,
                                           const struct player *player)
{
    const struct list *known = &rules->catalog.tracks;
    const director_track **tracks = arena_take(arena, known->count * sizeof *tracks);
    FOR_EACH (const struct catalog_track, track, known) {
        director_track *out = arena_take(arena, sizeof *out);
        out->name = copy(arena, track->entry.name);
        out->level = player_wanted(player, track->entry.name)->level;
        tracks[track_index] = out;
    }
    director_meters *out = arena_take(arena, sizeof *out);
    *out = (director_meters){.id = copy(arena, player->id),
                             .phase = copy(arena, player->group->arc.phase),
                             .threat = json_round(player->meters.threat),
                             .intensity = json_round(player->meters.intensity),
                             .target_intensity = json_round(player->group->target),
                             .tension = json_round(player->meters.tension),
                             .notoriety = player->notoriety,
                             .tracks = tracks,
                             .track_count = known->count};
    return out;
}

const director_reply *reply_structs_write(struct arena *arena, const struct session *session,
                                          const struct frame *frame, bool duplicate)
{
    const struct world *world = session->world;
    const struct actors *actors = &world->actors;
    const struct list *kept = &session->warnings.kept;
    const director_meters **players = arena_take(arena, actors->present.count * sizeof *players);
    const director_command **commands =
        arena_take(arena, actors->outbox.commands.count * sizeof *commands);
    const char **warnings = arena_take(arena, kept->count * sizeof *warnings);
    director_reply *reply = arena_take(arena, sizeof *reply);
    *reply = (director_reply){.epoch = copy(arena, session->epoch),
                              .time = json_round(world->tick.time_s),
                              .duplicate = duplicate,
                              .players = players,
                              .commands = commands,
                              .warnings = warnings};
    int64_t handled = reply_last_handled(session, frame, duplicate);
    FOR_EACH (const struct player, player, &actors->present)
        players[reply->player_count++] = write_meters(arena, world->rules, player);
    FOR_EACH (const struct command, command, &actors->outbox.commands)
        if (command->id > handled)
            commands[reply->command_count++] = write_command(arena, &world->rules->units, command);
    FOR_EACH (const struct warning, warning, kept)
        if (warning->told_frame == session->frames)
            warnings[reply->warning_count++] = copy(arena, warning->text);
    return reply;
}
