#include "telemetry/marks.h"

enum { CHANGES_NAMED_MAX = 3, LABEL_SIZE = 1024 };

static json_t *write_mark(const struct sink *sink, const char *kind, const char *player,
                          const char *label, const char *encounter, const struct location *location)
{
    json_t *mark = sink_begin(sink, RECORD_MARK);
    json_put_text(mark, "kind", kind);
    json_put_text(mark, "player", player);
    json_put_text(mark, "label", label);
    json_put_text(mark, "encounter", encounter);
    if (location)
        record_put_spot(mark, sink->session->world, location);
    return mark;
}

static void send_mark(struct sink *sink, const char *kind, const char *player, const char *label,
                      const char *encounter, const struct location *location)
{
    sink_send(sink, RECORD_MARK, write_mark(sink, kind, player, label, encounter, location));
}

void marks_item(struct sink *sink, const char *kind, const struct item *item, const char *player,
                const char *what)
{
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "%s %s", item->name, what);
    json_t *mark = write_mark(sink, kind, player, label, "", &item->location);
    json_put_text(mark, "item", item->id);
    json_put_text(mark, "name", item->name);
    json_put_text(mark, "meant_for", item->meant_for);
    sink_send(sink, RECORD_MARK, mark);
}

void marks_wave(struct sink *sink, const struct bid *bid, const char *encounter)
{
    const struct claim *claim = &bid->claim;
    int npcs = bid->result.spawned + bid->result.recruited;
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "%s %s (%s): %d%s NPC%s%s, threat %.1f",
                claim->track[0] ? claim->track : claim->spawner, claim->role, claim->subject, npcs,
                bid->top_up ? " more" : "", npcs == 1 ? "" : "s",
                bid->reserves ? " called from their posts" : "", bid->result.threat_given);
    FOR_EACH (const struct player, member, &bid->group->members)
        if (!bid->player || member == bid->player)
            send_mark(sink, "wave", member->id, label, encounter, &member->location);
}

void marks_death(struct sink *sink, const struct player *player, const struct blame *blame)
{
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "%s died%s%s", player->id, blame->damage_from[0] ? ", of damage from " : "",
                blame->damage_from);
    json_t *mark =
        write_mark(sink, "death", player->id, label, blame->encounter, &player->location);
    json_put_text(mark, "cause", blame->cause);
    json_put_text(mark, "enemy", blame->enemy);
    sink_send(sink, RECORD_MARK, mark);
}

void marks_level(struct sink *sink)
{
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "level %d began", sink->level);
    send_mark(sink, "level", "", label, "", NULL);
}

void marks_turf(struct sink *sink, const struct command *cue)
{
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "%s went to %s", cue->label, cue->faction[0] ? cue->faction : "nobody");
    json_t *mark = write_mark(sink, "turf", "", label, "", &(struct location){.pos = cue->pos});
    json_put_text(mark, "name", cue->label);
    json_put_text(mark, "owner", cue->faction);
    sink_send(sink, RECORD_MARK, mark);
}

static void mark_run(struct sink *sink, const struct news *news, const char *kind, const char *what)
{
    const struct run *run = news->run;
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "%s: %s", run->label, what);
    json_t *mark = write_mark(sink, kind, run->alone ? run->player : "", label,
                              run->claim.encounter, &news->location);
    json_put_text(mark, "name", run->label);
    sink_send(sink, RECORD_MARK, mark);
}

void marks_runs(struct sink *sink)
{
    /* An attack has the mark of its wave. */
    static const char *const beginnings[] = {[RUN_RAID] = "a raid began",
                                             [RUN_SCENE] = "a scene began",
                                             [RUN_JOURNEY] = "a journey began",
                                             [RUN_ESCORT] = "allies were sent",
                                             [RUN_TASK] = "began"};
    const struct world *world = sink->session->world;
    FOR_EACH (const struct news, news, &world->actors.news) {
        if (news->kind != NEWS_RUN || news->run->open_ended)
            continue;
        enum run_kind kind = news->run->kind;
        if (news->outcome) {
            char ending[MESSAGE_SIZE];
            TEXT_FORMAT(ending, "%s, after %.0f s", news->outcome,
                        world->tick.clock_s - news->run->began_s);
            mark_run(sink, news, "outcome", ending);
        } else if (kind != RUN_ATTACK) {
            mark_run(sink, news, kind == RUN_ESCORT ? "allies" : "began", beginnings[kind]);
        }
    }
}

void marks_override(struct sink *sink, const struct override *override)
{
    char label[LABEL_SIZE];
    char argument[NAME_SIZE];
    if (override->track[0])
        TEXT_FORMAT(argument, "%g on %s", override->value, override->track);
    else if (override->action == OVERRIDE_SET_NOTORIETY ||
             override->action == OVERRIDE_SET_DIFFICULTY)
        TEXT_FORMAT(argument, "%g", override->value);
    else
        TEXT_SET(argument, override->name);
    if (override->action == OVERRIDE_CANCEL)
        TEXT_SET(argument, override_words[override->cancels]);
    TEXT_FORMAT(label, "%s%s%s%s%s", override_words[override->action], argument[0] ? " " : "",
                argument, override->spawner[0] ? " for " : "", override->spawner);
    send_mark(sink, "override", override->player, label, "", NULL);
}

/* Only numbers are quoted: a text, such as a URL, may not be for everyone who watches a world. */
static void append_change(char label[LABEL_SIZE], const json_t *change)
{
    size_t used = strlen(label);
    text_format(label + used, LABEL_SIZE - used, "%s%s", used ? "; " : "",
                json_get_text(change, "key"));
    used = strlen(label);
    if (json_is_number(json_object_get(change, "from")) &&
        json_is_number(json_object_get(change, "to")))
        text_format(label + used, LABEL_SIZE - used, ": %g to %g", json_get_number(change, "from"),
                    json_get_number(change, "to"));
}

void marks_reload(struct sink *sink, const json_t *changes)
{
    char label[LABEL_SIZE] = "";
    size_t count = json_array_size(changes);
    for (size_t i = 0; i < count && i < CHANGES_NAMED_MAX; i++)
        append_change(label, json_array_get(changes, i));
    size_t used = strlen(label);
    if (count > CHANGES_NAMED_MAX)
        text_format(label + used, sizeof label - used, "; and %zu more", count - CHANGES_NAMED_MAX);
    send_mark(sink, "reload", "", count ? label : "nothing changed", "", NULL);
}

void marks_failed_reload(struct sink *sink, const struct problems *problems)
{
    char label[LABEL_SIZE];
    TEXT_FORMAT(label, "%d error%s; the config from before stays in force", (int)problems->errors,
                problems->errors == 1 ? "" : "s");
    send_mark(sink, "reload_failed", "", label, "", NULL);
}
