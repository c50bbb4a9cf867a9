/*
 * Plays two minutes of the built-in city, and prints its spawns. To build it:
 *
 *     cc embed.c $(pkg-config --cflags --libs director)
 */
#include <director.h>
#include <stdio.h>
#include <stdlib.h>

enum { NPCS_MAX = 256, FRAMES_PER_S = 10 };

static director_error error;
static director_npc npcs[NPCS_MAX];
static char ids[NPCS_MAX][128], archetypes[NPCS_MAX][64];

static void check(director_status status)
{
    if (status != DIRECTOR_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* A reply's texts last only until the next frame, so the game copies those that it keeps. */
static void spawn(director_frame *frame, const director_command *command)
{
    size_t i = frame->npc_count++;
    snprintf(ids[i], sizeof ids[i], "%s", command->npc);
    snprintf(archetypes[i], sizeof archetypes[i], "%s", command->archetype);
    npcs[i] = (director_npc){.id = ids[i], .archetype = archetypes[i], .pos = command->pos};
    printf("%5.1f s: spawn %s at %.0f, %.0f, %.0f, from %s\n", frame->time, command->archetype,
           command->pos.x, command->pos.y, command->pos.z, command->spawner);
}

int main(void)
{
    director_config *config;
    director_world *world;
    director_config_options options = {.size = sizeof options, .name = "city"};
    check(director_config_new(&options, &config, &error));
    check(director_world_new(config, NULL, &world, &error));

    director_resource health = {.name = "health", .level = 100};
    director_player player = {.id = "p1", .resources = &health, .resource_count = 1};
    director_event crime = {.type = DIRECTOR_EVENT_CRIME, .player = "p1", .name = "assault"};
    director_frame frame = director_empty_frame();
    frame.players = &player;
    frame.player_count = 1;
    frame.npcs = npcs;
    frame.events = &crime;

    for (int step = 0; step < 120 * FRAMES_PER_S; step++) {
        const director_reply *reply;
        frame.time = (double)step / FRAMES_PER_S;
        frame.event_count = step % (20 * FRAMES_PER_S) == 0; /* a crime every 20 seconds */
        check(director_world_frame(world, &frame, &reply, &error));
        for (size_t i = 0; i < reply->command_count; i++) {
            const director_command *command = reply->commands[i];
            if (command->type == DIRECTOR_COMMAND_SPAWN && frame.npc_count < NPCS_MAX)
                spawn(&frame, command);
            frame.ack = command->id;
        }
    }
    director_world_free(world);
    director_config_free(config);
    return EXIT_SUCCESS;
}
