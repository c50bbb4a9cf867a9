#include "ctl/report/causes.h"

#include "ctl/common/print.h"
#include "telemetry/fights.h"

enum { NAMED_MAX = 3, SENTENCE_SIZE = 1024 };

static const double OVERSIZED = 1.25;
static const double WEAKENED = 0.6;
/* How long before a moment a script or a reload may have had a part in it. */
static const double AFTERMATH_S = 60;

__attribute__((format(printf, 3, 4))) static void
add_cause(struct inquiry *inquiry, const char *key, const char *format, ...)
{
    char text[SENTENCE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    json_array_append_new(inquiry->causes,
                          json_pack("{soso}", "text", json_text(text), "key", json_text(key)));
}

static int by_threat(const void *left, const void *right)
{
    const json_t *a = *(const json_t *const *)left;
    const json_t *b = *(const json_t *const *)right;
    double more = json_get_number(b, "threat") - json_get_number(a, "threat");
    return more != 0 ? (more > 0) - (more < 0)
                     : strcmp(json_get_text(a, "id"), json_get_text(b, "id"));
}

/* NPCs that fight again after a pause or a restart have their first id, and then an @. */
static bool has_same_npcs(const struct list *encounters, const char *id)
{
    size_t length = strcspn(id, "@");
    FOR_EACH (const json_t, other, encounters) {
        const char *known = json_get_text(other, "id");
        if (strcspn(known, "@") == length && strncmp(known, id, length) == 0)
            return true;
    }
    return false;
}

/* The encounters that fought the player within the span, the highest threat first. */
static struct list find_encounters(struct inquiry *inquiry)
{
    struct list found = {0};
    const char *id;
    json_t *encounter;
    json_object_foreach (inquiry->play->encounters, id, encounter) {
        const char *outcome = json_get_text(encounter, "outcome");
        double began_s = json_get_number(encounter, "began");
        double ended_s = text_equal(outcome, "open")
                             ? json_get_number(encounter, "time") + FIGHT_REWRITE_S
                             : began_s + json_get_number(encounter, "duration_s");
        bool fought = json_get_number(encounter, "peak_intensity") > 0 ||
                      json_get_number(encounter, "deaths") > 0;
        if (fought && began_s <= inquiry->span_s.high && ended_s >= inquiry->span_s.low &&
            encounter_has_player(encounter, inquiry->player))
            list_push(&found, encounter);
    }
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, by_threat);
    struct list distinct = {0};
    FOR_EACH (json_t, each, &found) {
        json_array_append(inquiry->encounters, json_object_get(each, "id"));
        if (!has_same_npcs(&distinct, json_get_text(each, "id")))
            list_push(&distinct, each);
    }
    list_release(&found);
    return distinct;
}

static bool is_games_own(const json_t *encounter)
{
    return !json_get_text(encounter, "key")[0];
}

static void tell_of_encounter(struct inquiry *inquiry, const json_t *encounter)
{
    char cast[MESSAGE_SIZE] = "";
    char size[MESSAGE_SIZE] = "";
    char time[WORD_SIZE];
    const char *archetype;
    json_t *count;
    json_object_foreach (json_object_get(encounter, "archetypes"), archetype, count)
        TEXT_JOIN(cast, "%g %s", json_number_value(count), archetype);
    double threat = json_get_number(encounter, "threat");
    double fitting = json_get_number(encounter, "fitting_threat");
    if (fitting > 0 && threat > fitting * OVERSIZED)
        TEXT_FORMAT(size, ", %.1f times the %.1f that suited the player%s", threat / fitting,
                    fitting,
                    json_is_true(json_object_get(encounter, "paced")) || is_games_own(encounter)
                        ? ""
                        : "; the budget does not scale it");
    format_time(time, json_get_number(encounter, "began"));
    const char *subject = json_get_text(encounter, "subject");
    if (is_games_own(encounter))
        add_cause(inquiry, "", "At %s, NPCs that the game made itself: %s. Their threat is %.3g%s.",
                  time, cast, threat, size);
    else
        add_cause(inquiry, json_get_text(encounter, "key"),
                  "At %s, %s %s%s%s%s: %s, because %s. Their threat is %.3g%s.", time,
                  json_get_text(encounter, "spawner"), json_get_text(encounter, "role"),
                  subject[0] ? " (" : "", subject, subject[0] ? ")" : "", cast,
                  json_get_text(encounter, "why"), threat, size);
}

static void tell_of_meddling(struct inquiry *inquiry)
{
    const json_t *marks = inquiry->play->marks;
    for (size_t i = 0, told = 0; i < json_array_size(marks) && told < NAMED_MAX; i++) {
        const json_t *mark = json_array_get(marks, i);
        const char *kind = json_get_text(mark, "kind");
        const char *player = json_get_text(mark, "player");
        double time_s = json_get_number(mark, "time");
        char time[WORD_SIZE];
        if ((!text_equal(kind, "override") && !text_equal(kind, "reload")) ||
            time_s < inquiry->span_s.low - AFTERMATH_S || time_s >= inquiry->span_s.high ||
            (player[0] && !text_equal(player, inquiry->player)))
            continue;
        format_time(time, time_s);
        add_cause(inquiry, "", "At %s, %s: %s.", time,
                  text_equal(kind, "reload") ? "a reload" : "an override",
                  json_get_text(mark, "label"));
        told++;
    }
}

/* The most threat that was under way at once, if that was of several encounters. */
static void tell_of_overlap(struct inquiry *inquiry, const struct list *encounters)
{
    double most = 0;
    size_t most_count = 0;
    size_t most_directed = 0;
    FOR_EACH (const json_t, latest, encounters) {
        double moment_s = json_get_number(latest, "began");
        double threat = 0;
        size_t count = 0;
        size_t directed = 0;
        FOR_EACH (const json_t, other, encounters) {
            double since_s = moment_s - json_get_number(other, "began");
            if (other != latest && (since_s < 0 || since_s >= json_get_number(other, "duration_s")))
                continue;
            threat += json_get_number(other, "threat");
            directed += !is_games_own(other);
            count++;
        }
        if (count > 1 && threat > most) {
            most = threat;
            most_count = count;
            most_directed = directed;
        }
    }
    if (most_count)
        add_cause(inquiry, most_directed > 1 ? "pacing.spacing_s" : "",
                  "%zu encounters overlapped, with threat %.3g in all.", most_count, most);
}

void causes_of_pressure(struct inquiry *inquiry, const struct episode *episode)
{
    struct list encounters = find_encounters(inquiry);
    FOR_EACH (const json_t, encounter, &encounters)
        if (encounter_index < NAMED_MAX)
            tell_of_encounter(inquiry, encounter);
    if (!encounters.count && episode && episode->died)
        add_cause(inquiry, "", "No NPC was reported as fighting when %s.",
                  json_get_text(episode->worst, "label"));
    else if (!encounters.count)
        add_cause(inquiry, "", "No NPC was reported as fighting the player.");
    else if (episode)
        tell_of_overlap(inquiry, &encounters);
    if (!episode)
        add_cause(inquiry, "arc.phases", "The player was never left alone for 20 s on end.");
    else if (encounters.count && episode->defenses_before < WEAKENED)
        add_cause(inquiry, "", "The player went in with %.0f%% of their defences.",
                  100 * episode->defenses_before);
    tell_of_meddling(inquiry);
    list_release(&encounters);
}

struct tally_of_key {
    char key[PATH_SIZE];
    const json_t *refusal;
    int count;
};

static struct tally_of_key *commonest(const struct list *tallies)
{
    struct tally_of_key *most = NULL;
    FOR_EACH (struct tally_of_key, tally, tallies)
        if (tally->count > (most ? most->count : 0))
            most = tally;
    return most;
}

void causes_of_quiet(struct inquiry *inquiry, const json_t *window)
{
    struct list encounters = find_encounters(inquiry);
    if (encounters.count)
        add_cause(inquiry, "learning.target_load",
                  "%zu %s, and cost at most %.0f%% of the player's defences.", encounters.count,
                  encounters.count == 1 ? "encounter came" : "encounters came",
                  floor(100 * json_get_number(window, "peak_load")));
    list_release(&encounters);

    struct list tallies = {0};
    for (size_t i = 0; i < json_array_size(inquiry->play->refusals); i++) {
        const json_t *refusal = json_array_get(inquiry->play->refusals, i);
        double time_s = json_get_number(refusal, "time");
        const char *group = json_get_text(refusal, "group");
        if (time_s < inquiry->span_s.low || time_s > inquiry->span_s.high ||
            (group[0] && !text_equal(group, json_get_text(window, "group"))))
            continue;
        struct tally_of_key *tally =
            TABLE_ENSURE(&tallies, struct tally_of_key, key, json_get_text(refusal, "key"));
        tally->refusal = refusal;
        tally->count++;
    }
    struct tally_of_key *tally;
    for (int i = 0; i < NAMED_MAX && (tally = commonest(&tallies)); i++) {
        add_cause(inquiry, tally->key, "The %s spawner sent nothing: %s.",
                  json_get_text(tally->refusal, "spawner"),
                  json_get_text(tally->refusal, "message"));
        tally->count = 0;
    }
    list_free(&tallies);
    tell_of_meddling(inquiry);
}
