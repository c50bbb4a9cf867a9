#include "ctl/simulate/narrate.h"

#include "ctl/common/print.h"
#include "director/model/player.h"

enum { FEW = 3 };

static const double PLAIN_METERS_EVERY_S = 10;
static const double REFILLS_EVERY_S = 60;

static void wipe_meters(struct narrator *narrator)
{
    if (narrator->meters_drawn)
        fputs("\r\033[K", stdout);
    narrator->meters_drawn = false;
}

PRINTF_LIKE(3, 4)
static void tell(struct narrator *narrator, const char *kind, const char *format, ...)
{
    char time[WORD_SIZE];
    wipe_meters(narrator);
    format_time(time, narrator->sim->time_s);
    printf("%5s  %-8s ", time, kind);
    va_list arguments;
    va_start(arguments, format);
    print_vline(stdout, format, arguments);
    va_end(arguments);
}

void narrate_events(struct narrator *narrator, const struct frame *frame)
{
    FOR_EACH (const struct event, event, &frame->events) {
        if (event->type == EVENT_CRIME && !event->self_defense)
            tell(narrator, "game", "%s commits %s", event->player, event->name);
        else if (event->type == EVENT_INCIDENT)
            tell(narrator, "game", "an incident: %s", event->name);
        else if (event->type == EVENT_PICKED_UP)
            tell(narrator, "game", "%s picks up %s", event->player, event->name);
    }
    for (int i = 0; i < narrator->sim->setup.players; i++)
        if (narrator->sim->players[i].facts.died)
            tell(narrator, "game", "%s dies", narrator->sim->players[i].id);
}

struct streak {
    struct command first;
    int length;
    bool pushed;
};

static bool is_refill(const struct command *command)
{
    switch (command->type) {
    case COMMAND_SPAWN:
        return !command->player[0];
    case COMMAND_DESPAWN:
    case COMMAND_TRANSFORM:
    case COMMAND_ORDER:
    case COMMAND_CUE:
    case COMMAND_PLACE_ITEM:
    case COMMAND_REMOVE_ITEM:
        break;
    }
    return false;
}

/* A crowd is refilled all the time, which would drown the rest. */
static bool is_old_news(struct narrator *narrator, const struct streak *run)
{
    if (!is_refill(&run->first) || run->length > FEW)
        return false;
    struct event_time *told =
        TABLE_ENSURE(&narrator->told, struct event_time, name, run->first.archetype);
    if (narrator->sim->time_s < told->at_s)
        return true;
    told->at_s = narrator->sim->time_s + REFILLS_EVERY_S;
    return false;
}

/* A track is worth naming only where there are several. */
static void tell_cue(struct narrator *narrator, const char *way, const struct command *cue)
{
    const struct list *tracks = &narrator->sim->rules->catalog.tracks;
    char details[MESSAGE_SIZE] = "";
    if (cue->has_value)
        TEXT_JOIN(details, "%g", cue->value);
    if (cue->label[0] && (tracks->count > 1 || !entry_find(tracks, cue->label)))
        TEXT_JOIN(details, "%s", cue->label);
    if (cue->outcome[0])
        TEXT_JOIN(details, "%s", cue->outcome);
    if (cue->faction[0])
        TEXT_JOIN(details, "to %s", cue->faction);
    tell(narrator, way, "cue %s %s", cue->name, details);
}

static void tell_run(struct narrator *narrator, const struct streak *run)
{
    const struct command *first = &run->first;
    const char *way = run->pushed ? "pushed" : "replied";
    switch (first->type) {
    case COMMAND_CUE:
        tell_cue(narrator, way, first);
        break;
    case COMMAND_PLACE_ITEM:
        tell(narrator, way, "place %d %s for %s", run->length, first->name, first->player);
        break;
    case COMMAND_ORDER:
        tell(narrator, way, "order %d to %s %s", run->length, first->name,
             first->target[0] ? "their enemies" : first->player);
        break;
    case COMMAND_SPAWN:
    case COMMAND_TRANSFORM:
        tell(narrator, way, "%s %d %s (%s, %s)%s%s", command_words[first->type], run->length,
             first->archetype, first->spawner, first->delivery[0] ? first->delivery : "in place",
             first->player[0] ? " at " : "", first->player);
        break;
    case COMMAND_DESPAWN:
    case COMMAND_REMOVE_ITEM:
        break; /* housekeeping */
    }
}

static bool is_like(const struct command *a, const struct command *b)
{
    return a->type == b->type && text_equal(a->archetype, b->archetype) &&
           text_equal(a->name, b->name) && text_equal(a->spawner, b->spawner) &&
           text_equal(a->player, b->player) && text_equal(a->label, b->label) &&
           a->value == b->value;
}

void narrate_command(struct narrator *narrator, const struct command *command, bool pushed)
{
    if (text_equal(command->name, "phase"))
        return; /* it is told from the reply */
    FOR_EACH (struct streak, run, &narrator->runs) {
        if (is_like(&run->first, command)) {
            run->length++;
            return;
        }
    }
    *(struct streak *)list_add(&narrator->runs, sizeof(struct streak)) =
        (struct streak){*command, 1, pushed};
}

static void show_meters(struct narrator *narrator, const json_t *player)
{
    char intensity[BAR_SIZE];
    char tension[BAR_SIZE];
    char line[MESSAGE_SIZE];
    format_bar(intensity, json_get_number(player, "intensity"), 10);
    format_bar(tension, json_get_number(player, "tension"), 10);
    TEXT_FORMAT(line, "intensity %s %.2f  tension %s %.2f  threat %.1f", intensity,
                json_get_number(player, "intensity"), tension, json_get_number(player, "tension"),
                json_get_number(player, "threat"));
    if (narrator->sim->time_s >= narrator->meters_s) {
        narrator->meters_s += PLAIN_METERS_EVERY_S;
        tell(narrator, "meters", "%s", line);
    }
    if (narrator->live) {
        wipe_meters(narrator);
        printf("%5s  %-8s %s", "now", "meters", line);
        narrator->meters_drawn = true;
    }
}

void narrate_reply(struct narrator *narrator, const json_t *reply)
{
    const json_t *player = json_array_get(json_object_get(reply, "players"), 0);
    const json_t *warnings = json_object_get(reply, "warnings");
    FOR_EACH (const struct streak, run, &narrator->runs)
        if (!is_old_news(narrator, run))
            tell_run(narrator, run);
    list_free(&narrator->runs);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        tell(narrator, "warning", "%s", json_string_value(json_array_get(warnings, i)));
    if (!text_equal(narrator->phase, json_get_text(player, "phase"))) {
        TEXT_SET(narrator->phase, json_get_text(player, "phase"));
        tell(narrator, "phase", "== %s ==", narrator->phase);
    }
    show_meters(narrator, player);
    fflush(stdout);
}

void narrate_end(struct narrator *narrator)
{
    list_free(&narrator->told);
    wipe_meters(narrator);
}
