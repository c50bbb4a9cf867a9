#include "tests/doom/integration/link.h"

#include "tests/doom/integration/obey.h"
#include "tests/doom/integration/report.h"

static void on_command(void *context, const json_t *command)
{
    struct link *link = context;
    json_t *failure = obey(link->game, command);
    if (failure)
        client_add_event(link->client, failure);
}

/* Warnings show mistakes in an integration, so they belong in the game's log. */
static void on_warning(void *context, const char *text)
{
    struct link *link = context;
    link->warnings++;
    game_trace(link->game, "WARNING %s", text);
}

bool link_open(struct link *link, const char *url, const char *world, int seed)
{
    link->client = client_new(url, world, (struct client_handlers){on_command, on_warning, link});
    /* This is a new game. Without "reset", the director would remember the player. */
    if (!client_open(link->client, json_pack("{s:i, s:b}", "seed", seed, "reset", true)))
        return false;
    return link->help != HELP_MESH || client_send_map(link->client, report_mesh(link->game));
}

bool link_step(struct link *link)
{
    FOR_EACH (const struct happening, happening, &link->game->happenings)
        client_add_event(link->client, report_event(happening));
    json_t *frame = report_frame(link->game);
    if (link->help == HELP_POINTS)
        json_object_set_new(frame, "spawn_points", report_spawn_points(link->game));
    return client_send_frame(link->client, frame);
}

void link_close(struct link *link)
{
    client_close(link->client);
    client_free(link->client);
}
