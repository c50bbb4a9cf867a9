#include "ctl/common/client.h"
#include "ctl/common/print.h"

static void show_learning(const json_t *player)
{
    const json_t *learning = json_object_get(player, "learning");
    const json_t *costs = json_object_get(learning, "costs");
    char line[2 * MESSAGE_SIZE] = "";
    for (size_t i = 0; i < json_array_size(costs); i++) {
        const json_t *cost = json_array_get(costs, i);
        TEXT_JOIN(line, "%s %.1f", json_get_text(cost, "archetype"), json_get_number(cost, "cost"));
    }
    if (json_is_true(json_object_get(learning, "enabled")))
        print_line("%s: learned from %.0f fights: budget x%.2f%s%s", json_get_text(player, "id"),
                   json_get_number(learning, "fights"), json_get_number(learning, "scale"),
                   line[0] ? "; costs: " : "", line);
}

static void show_tracks(const json_t *player)
{
    char tracks[MESSAGE_SIZE];
    format_tracks(tracks, player);
    if (tracks[0])
        print_line("%s: notoriety: %s", json_get_text(player, "id"), tracks);
}

static void show_turf(const json_t *held)
{
    for (size_t i = 0; i < json_array_size(held); i++)
        print_line("%s is held by %s", json_get_text(json_array_get(held, i), "region"),
                   json_get_text(json_array_get(held, i), "owner"));
}

static void show_encounter(const json_t *encounter)
{
    char told[MESSAGE_SIZE] = "";
    double runs = json_get_number(encounter, "runs");
    if (json_get_number(encounter, "under_way") > 0)
        TEXT_JOIN(told, "under way");
    if (runs > 0)
        TEXT_JOIN(told, "%.0f run%s", runs, runs == 1 ? "" : "s");
    if (json_object_get(encounter, "outcome"))
        TEXT_JOIN(told, "last outcome %s", json_get_text(encounter, "outcome"));
    if (told[0])
        print_line("%s: %s", json_get_text(encounter, "name"), told);
}

static void show_player(const json_t *player)
{
    char intensity[BAR_SIZE];
    char tension[BAR_SIZE];
    format_bar(intensity, json_get_number(player, "intensity"), 10);
    format_bar(tension, json_get_number(player, "tension"), 10);
    print_line("%-12s %-8s %s %.2f  %s %.2f %7.1f %9.0f %7.1f %7.2f", json_get_text(player, "id"),
               json_get_text(player, "phase"), intensity, json_get_number(player, "intensity"),
               tension, json_get_number(player, "tension"), json_get_number(player, "threat"),
               json_get_number(player, "notoriety"), json_get_number(player, "budget"),
               json_get_number(player, "target_intensity"));
}

static void show(const struct ctl *ctl, const json_t *world)
{
    (void)ctl;
    const json_t *players = json_object_get(world, "players");
    char time[WORD_SIZE];
    format_time(time, json_get_number(world, "time"));
    print_line("%s at %s", json_get_text(world, "world"), time);
    if (!json_array_size(players))
        print_line("No player is in it.");
    else
        print_line("%-12s %-8s %-15s  %-15s %7s %9s %7s %7s", "PLAYER", "PHASE", "INTENSITY",
                   "TENSION", "THREAT", "NOTORIETY", "BUDGET", "TARGET");
    for (size_t i = 0; i < json_array_size(players); i++)
        show_player(json_array_get(players, i));
    for (size_t i = 0; i < json_array_size(players); i++) {
        show_tracks(json_array_get(players, i));
        show_learning(json_array_get(players, i));
    }
    show_turf(json_object_get(world, "turf"));
    const json_t *encounters = json_object_get(world, "encounters");
    for (size_t i = 0; i < json_array_size(encounters); i++)
        show_encounter(json_array_get(encounters, i));
}

static int run(struct ctl *ctl)
{
    return print_answer(ctl, client_get_world(ctl, ""), show);
}

const struct ctl_command intensity_command = {
    "intensity", "[WORLD]", 0, 1, "Show each player's meters now", NULL, run};
