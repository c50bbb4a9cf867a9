/* The verdicts, with what matters first: warnings, what is held back now, and what was sent. */
#include "ctl/common/client.h"
#include "ctl/common/print.h"

enum { RECENT_SHOWN = 4 };

/* A refusal that has not been repeated within this time of the latest verdict no longer holds. */
static const double STANDING_S = 2;

enum detail { DETAIL_NONE, DETAIL_DECISIVE, DETAIL_ALL, DETAIL_PLACES };

static void show_consideration(const json_t *part)
{
    double weight = json_get_number(part, "weight");
    double rank = json_get_number(part, "rank");
    char effect[NAME_SIZE] = "veto";
    char read[MESSAGE_SIZE];
    if (weight > 0 && rank != 0)
        TEXT_FORMAT(effect, "rank %+g, x%.3g", rank, weight);
    else if (weight > 0)
        TEXT_FORMAT(effect, "x%.3g", weight);
    const char *name = json_get_text(part, "name");
    const char *equals = json_get_text(part, "equals");
    TEXT_FORMAT(read, "%s%s%s%s%s", json_get_text(part, "input"), name[0] ? " " : "", name,
                equals[0] ? " equals " : "", equals);
    print_line("%10s%s: %s is %.3g: %s (%s)", "", json_get_text(part, "option"), read,
               json_get_number(part, "value"), effect, json_get_text(part, "key"));
}

static void show_considerations(const json_t *considerations, enum detail detail)
{
    for (size_t i = 0; i < json_array_size(considerations) && detail > DETAIL_NONE; i++) {
        const json_t *part = json_array_get(considerations, i);
        bool is_decisive =
            json_get_number(part, "weight") != 1 || json_get_number(part, "rank") != 0;
        bool is_of_place = text_equal(json_get_text(part, "option"), "place");
        if (is_of_place ? detail == DETAIL_PLACES : is_decisive || detail >= DETAIL_ALL)
            show_consideration(part);
    }
}

static bool is_granted(const json_t *verdict)
{
    return json_is_true(json_object_get(verdict, "granted"));
}

static void show_verdict(const json_t *verdict, enum detail detail)
{
    char time[WORD_SIZE];
    char since[WORD_SIZE];
    char more[MESSAGE_SIZE] = "";
    format_time(time, json_get_number(verdict, "time"));
    format_time(since, json_get_number(verdict, "first_time"));
    if (is_granted(verdict) && json_get_number(verdict, "threat_given") > 0)
        TEXT_FORMAT(more, "; threat %.1f of %.1f", json_get_number(verdict, "threat_given"),
                    json_get_number(verdict, "threat_asked"));
    else if (!is_granted(verdict) && !text_equal(time, since))
        TEXT_FORMAT(more, "; since %s", since);
    print_line("%7s %-3s %-10s %-11s %s: %s%s [%s]", time, json_get_text(verdict, "group"),
               json_get_text(verdict, "spawner"), json_get_text(verdict, "subject"),
               json_get_text(verdict, "reason"), json_get_text(verdict, "message"), more,
               json_get_text(verdict, "key"));
    show_considerations(json_object_get(verdict, "considerations"), detail);
}

enum section { HELD, SENT, REFUSED, ROUTINE, PAST, SECTION_COUNT };

static enum section section_of(const json_t *verdict, bool stands)
{
    static const char *const in_order[] = {"full", "manned", "no_notoriety", "off", NULL};
    /* Every fight passes through these, so they are news only while they hold. */
    static const char *const passing[] = {"at_height", "budget",  "delay",   "fight",    "fighting",
                                          "holding",   "lull",    "offered", "passing",  "phase",
                                          "refill",    "rest",    "spacing", "suspense", "too_far",
                                          "too_soon",  "waiting", "warning", "watching", NULL};
    const char *reason = json_get_text(verdict, "reason");
    bool is_refill = is_granted(verdict) && strstr(json_get_text(verdict, "key"), ".populations.");
    if (is_refill || text_index(in_order, reason) >= 0)
        return stands ? ROUTINE : PAST;
    if (is_granted(verdict))
        return SENT;
    if (stands)
        return HELD;
    return text_index(passing, reason) >= 0 ? PAST : REFUSED;
}

/* Returns how many were left out. Only the first is explained, unless all of them still hold. */
static size_t show_section(const char *title, const struct list *verdicts, bool holds)
{
    size_t shown = 0;
    if (verdicts->count)
        print_line("%s", title);
    FOR_EACH (const json_t, verdict, verdicts) {
        if (!holds && shown == RECENT_SHOWN)
            break;
        show_verdict(verdict, holds || shown == 0 ? DETAIL_DECISIVE : DETAIL_NONE);
        shown++;
    }
    return verdicts->count - shown;
}

static void show_routine(const struct list *verdicts, struct arena *arena)
{
    struct list told = {0};
    FOR_EACH (const json_t, verdict, verdicts) {
        const char *key = json_get_text(verdict, "key");
        bool is_told = false;
        FOR_EACH (const char, other, &told)
            is_told = is_told || text_equal(other, key);
        if (is_told)
            continue;
        if (!told.count)
            print_line("Routine:");
        list_push_in(arena, &told, (void *)key);
        print_line("%8s%s [%s]", "", json_get_text(verdict, "message"), key);
        show_considerations(json_object_get(verdict, "considerations"), DETAIL_DECISIVE);
    }
}

static void show_digest(const json_t *verdicts)
{
    struct arena arena = {0};
    struct list sections[SECTION_COUNT] = {0};
    json_t *latest = json_object(); /* when each subject last had a verdict */
    size_t count = json_array_size(verdicts);
    double now_s = json_get_number(json_array_get(verdicts, count - 1), "time");
    for (size_t i = count; i-- > 0;) {
        json_t *verdict = json_array_get(verdicts, i);
        const char *topic =
            arena_format(&arena, "%s %s %s", json_get_text(verdict, "spawner"),
                         json_get_text(verdict, "group"), json_get_text(verdict, "subject"));
        double time_s = json_get_number(verdict, "time");
        if (!json_object_get(latest, topic))
            json_put_number(latest, topic, time_s);
        bool stands = now_s - time_s <= STANDING_S && time_s >= json_get_number(latest, topic);
        list_push_in(&arena, &sections[section_of(verdict, stands)], verdict);
    }
    json_decref(latest);
    size_t folded = sections[PAST].count;
    folded += show_section("Held back now:", &sections[HELD], true);
    folded += show_section("Sent, latest first:", &sections[SENT], false);
    folded += show_section("Refused earlier:", &sections[REFUSED], false);
    show_routine(&sections[ROUTINE], &arena);
    if (folded)
        print_line("%zu earlier %s left out; --all shows everything in order.", folded,
                   folded == 1 ? "verdict is" : "verdicts are");
    arena_free(&arena);
}

static void show(const struct ctl *ctl, const json_t *why)
{
    const json_t *verdicts = json_object_get(why, "verdicts");
    bool places = ctl_flag(ctl, "places") != NULL;
    print_warnings(why);
    if (!json_array_size(verdicts))
        print_line("Nothing has been decided yet: that waits for the first complete frame.");
    else if (!places && !ctl_flag(ctl, "all"))
        show_digest(verdicts);
    else
        for (size_t i = 0; i < json_array_size(verdicts); i++)
            show_verdict(json_array_get(verdicts, i), places ? DETAIL_PLACES : DETAIL_ALL);
}

static int run(struct ctl *ctl)
{
    json_t *why = client_get_world(ctl, "/why");
    json_t *verdicts = json_object_get(why, "verdicts");
    const char *spawner = ctl_flag(ctl, "spawner");
    for (size_t i = json_array_size(verdicts); spawner && i-- > 0;)
        if (!text_equal(json_get_text(json_array_get(verdicts, i), "spawner"), spawner))
            json_array_remove(verdicts, i);
    return print_answer(ctl, why, show);
}

static const struct flag flags[] = {
    {"spawner", "NAME", "show only this spawner's verdicts"},
    {"all", NULL, "show every verdict of the last two minutes, in order"},
    {"places", NULL, "the same, with the considerations that chose each place"},
    {0},
};

const struct ctl_command why_command = {
    "why", "[WORLD]", 0, 1, "Show what each spawner wanted, and what became of it", flags, run};
