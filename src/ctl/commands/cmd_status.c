#include "ctl/common/client.h"
#include "ctl/common/print.h"

static void show_config(const json_t *config)
{
    const json_t *spawners = json_object_get(config, "spawners");
    char names[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < json_array_size(spawners); i++)
        TEXT_JOIN(names, "%s", json_string_value(json_array_get(spawners, i)));
    print_line("config: %s (spawners: %s)", json_get_text(config, "name"),
               names[0] ? names : "none");
    if (json_array_size(json_object_get(config, "errors")))
        print_line("The last reload failed, so the config from before is in force:");
    print_problems(stdout, json_object_get(config, "errors"), "error: ");
    print_problems(stdout, json_object_get(config, "warnings"), "warning: ");
}

static void show_world(const json_t *world)
{
    const json_t *players = json_object_get(world, "players");
    const json_t *push = json_object_get(world, "push");
    const json_t *lead = json_array_get(players, 0);
    for (size_t i = 1; i < json_array_size(players); i++)
        if (json_get_number(json_array_get(players, i), "intensity") >
            json_get_number(lead, "intensity"))
            lead = json_array_get(players, i);
    char time[WORD_SIZE];
    format_time(time, json_get_number(world, "time"));
    print_line("%-16s %8s %7zu %5.0f %7.0f  %-8s %9.2f  %s %s", json_get_text(world, "world"), time,
               json_array_size(players), json_get_number(world, "npcs_alive"),
               json_get_number(world, "npcs_pending"), lead ? json_get_text(lead, "phase") : "-",
               json_get_number(lead, "intensity"), json_get_text(push, "state"),
               json_get_text(push, "error"));
}

static void show(const struct ctl *ctl, const json_t *status)
{
    const json_t *worlds = json_object_get(status, "worlds");
    const json_t *problems = json_object_get(status, "problems");
    char uptime[WORD_SIZE];
    format_time(uptime, json_get_number(status, "uptime_s"));
    print_line("directord %s at %s, up for %s", json_get_text(status, "version"), ctl->url, uptime);
    show_config(json_object_get(status, "config"));
    for (size_t i = 0; i < json_array_size(problems); i++)
        print_line("problem: %s", json_string_value(json_array_get(problems, i)));
    double resuming = json_get_number(status, "worlds_resuming");
    if (resuming > 0)
        print_line("Stored worlds that are still to be resumed: %.0f", resuming);
    if (!json_array_size(worlds)) {
        if (resuming <= 0)
            print_line("No world is open yet. Start a game, or try `directorctl play`.");
        return;
    }
    print_line("%-16s %8s %7s %5s %7s  %-8s %9s  %s", "WORLD", "TIME", "PLAYERS", "NPCS", "PENDING",
               "PHASE", "INTENSITY", "PUSH");
    for (size_t i = 0; i < json_array_size(worlds); i++)
        show_world(json_array_get(worlds, i));
    for (size_t i = 0; i < json_array_size(worlds); i++)
        print_warnings(json_array_get(worlds, i));
}

static int run(struct ctl *ctl)
{
    return print_answer(ctl, client_get(ctl, "/v1/status"), show);
}

const struct ctl_command status_command = {
    "status", "", 0, 0, "Show the daemon, the config in force, and a line for each world",
    NULL,     run};
