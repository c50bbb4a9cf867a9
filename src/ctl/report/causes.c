#include "ctl/report/causes.h"

#include "ctl/common/print.h"
#include "director/pacing/fight.h"
#include "telemetry/fights.h"

enum { NAMED_MAX = 3, SENTENCE_SIZE = 1024 };

static const double OVERSIZED = 1.25;
static const double WEAKENED = 0.6;
/* How long before a moment a script or a reload may have had a part in it. */
static const double AFTERMATH_S = 60;

PRINTF_LIKE(3, 4)
static void add_cause(struct inquiry *inquiry, const char *key, const char *format, ...)
{
    char text[SENTENCE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    json_array_append_new(inquiry->causes,
                          json_pack("{soso}", "text", json_text(text), "key", json_text(key)));
}

/* NULL past the end, or past this time. */
static json_t *record_until(const json_t *records, size_t index, double time_s)
{
    json_t *record = json_array_get(records, index);
    return json_get_number(record, "time") <= time_s ? record : NULL;
}

static int by_threat(const void *left, const void *right)
{
    const json_t *a = *(const json_t *const *)left;
    const json_t *b = *(const json_t *const *)right;
    double more = json_get_number(b, "threat") - json_get_number(a, "threat");
    return more != 0 ? (more > 0) - (more < 0)
                     : strcmp(json_get_text(a, "id"), json_get_text(b, "id"));
}

/* NPCs that fight again after a pause have their first id, and then an @. */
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

/* The encounters that fought the player within the span, the `fatal` one first, and then by threat.
 */
static struct list find_encounters(struct inquiry *inquiry, const char *fatal)
{
    struct list found = {0};
    FOR_EACH (json_t, encounter, &inquiry->track->encounters) {
        const char *outcome = json_get_text(encounter, "outcome");
        double began_s = json_get_number(encounter, "began");
        double ended_s = text_equal(outcome, "open")
                             ? json_get_number(encounter, "time") + FIGHT_REWRITE_S
                             : began_s + json_get_number(encounter, "duration_s");
        bool fought = json_get_number(encounter, "peak_intensity") > 0 ||
                      json_get_number(encounter, "deaths") > 0;
        if (fought && began_s <= inquiry->span_s.high && ended_s >= inquiry->span_s.low)
            list_push(&found, encounter);
    }
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, by_threat);
    for (size_t i = 1; i < found.count; i++)
        if (text_equal(json_get_text(found.items[i], "id"), fatal))
            list_insert(&found, 0, list_take(&found, i));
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

static bool flag_of(const json_t *record, const char *name)
{
    return json_is_true(json_object_get(record, name));
}

/* Records of release 0.1.0 have no height. */
static bool has_height(const json_t *encounter)
{
    return json_object_get(encounter, "target_intensity");
}

static bool kept_to_height(const json_t *encounter)
{
    return has_height(encounter) &&
           json_get_number(encounter, "peak_intensity") <=
               json_get_number(encounter, "target_intensity") + HEIGHT_TOLERANCE;
}

/* Reinforcements and held guards come by turns, so it is the most at once that must suit. */
static double pressing_threat(const json_t *encounter)
{
    if (flag_of(encounter, "by_turns"))
        return json_get_number(encounter, "peak_threat");
    double strength = json_get_number(encounter, "strength");
    return json_get_number(encounter, "threat") * (strength > 0 ? strength : 1);
}

/* A wave is sized by what its enemies have cost this player, which their threat need not show. */
static bool is_oversized(const json_t *encounter)
{
    double fitting = json_get_number(encounter, "fitting_threat");
    return fitting > 0 && pressing_threat(encounter) > fitting * OVERSIZED &&
           !(flag_of(encounter, "paced") && kept_to_height(encounter));
}

static void describe_size(char text[MESSAGE_SIZE], const json_t *encounter)
{
    char part[MESSAGE_SIZE] = "";
    char excess[MESSAGE_SIZE] = "";
    double pressing = pressing_threat(encounter);
    double fitting = json_get_number(encounter, "fitting_threat");
    double strength = json_get_number(encounter, "strength");
    bool is_fixed =
        !flag_of(encounter, "paced") && !flag_of(encounter, "scaled") && !is_games_own(encounter);
    if (flag_of(encounter, "by_turns"))
        TEXT_FORMAT(part, ", but they came by turns, with at most %.3g at once", pressing);
    else if (strength > 0 && strength != 1)
        TEXT_FORMAT(part, ", which at strength %.2g is %.3g", strength, pressing);
    if (is_oversized(encounter))
        TEXT_FORMAT(excess, ", %.1f times the %.1f that suited the player%s", pressing / fitting,
                    fitting, is_fixed ? "; the budget does not scale it" : "");
    text_format(text, MESSAGE_SIZE, "Their threat is %.3g%s%s.",
                json_get_number(encounter, "threat"), part, excess);
}

static void tell_of_encounter(struct inquiry *inquiry, const json_t *encounter)
{
    char cast[MESSAGE_SIZE] = "";
    char size[MESSAGE_SIZE];
    char time[WORD_SIZE];
    const char *archetype;
    json_t *count;
    json_object_foreach (json_object_get(encounter, "archetypes"), archetype, count)
        TEXT_JOIN(cast, "%g %s", json_number_value(count), archetype);
    describe_size(size, encounter);
    format_time(time, json_get_number(encounter, "began"));
    const char *subject = json_get_text(encounter, "subject");
    if (is_games_own(encounter))
        add_cause(inquiry, "", "At %s, NPCs that the game made itself: %s. %s", time, cast, size);
    else
        add_cause(inquiry, json_get_text(encounter, "key"),
                  "At %s, %s %s%s%s%s: %s, because %s. %s", time,
                  json_get_text(encounter, "spawner"), json_get_text(encounter, "role"),
                  subject[0] ? " (" : "", subject, subject[0] ? ")" : "", cast,
                  json_get_text(encounter, "why"), size);
    if (json_get_number(encounter, "allied_threat") > 0)
        add_cause(inquiry, "", "Allies with a threat of %.2g stood by the player.",
                  json_get_number(encounter, "allied_threat"));
    const char *scales_key = json_get_text(encounter, "scales_key");
    if (scales_key[0] && is_oversized(encounter))
        add_cause(inquiry, scales_key, "%s",
                  flag_of(encounter, "scaled")
                      ? "It was fitted to the player when they first met it, within these bounds."
                      : "With scales, the director would fit it to the player.");
}

/* Release 0.1.0 had one height for every fight. */
static const char *height_key_of(const struct inquiry *inquiry)
{
    const char *key =
        json_get_text(play_setup_at(inquiry->play, inquiry->span_s.high), "height_key");
    return key[0] ? key : "learning.target_load";
}

/* The story's key is named only where turning it would have changed the moment. */
static void tell_of_height(struct inquiry *inquiry, const struct list *encounters)
{
    const json_t *highest = encounters->items[0];
    FOR_EACH (const json_t, each, encounters)
        if (json_get_number(each, "peak_intensity") > json_get_number(highest, "peak_intensity"))
            highest = each;
    if (!has_height(highest))
        return;
    inquiry->as_asked = kept_to_height(highest);
    add_cause(inquiry, inquiry->as_asked ? height_key_of(inquiry) : "",
              "The story asked for a peak of %.2f, and intensity reached %.2f.",
              json_get_number(highest, "target_intensity"),
              json_get_number(highest, "peak_intensity"));
}

/* What was placed for a weakened player since shortly before the moment, and not taken. */
static void tell_of_supplies(struct inquiry *inquiry)
{
    json_t *untaken = json_object();
    json_t *mark;
    const json_t *marks = inquiry->play->marks;
    for (size_t i = records_from(marks, inquiry->span_s.low - AFTERMATH_S);
         (mark = record_until(marks, i, inquiry->span_s.high)); i++) {
        const char *kind = json_get_text(mark, "kind");
        if (!text_equal(json_get_text(mark, "meant_for"), inquiry->player))
            continue;
        if (text_equal(kind, "item_picked_up") &&
            text_equal(json_get_text(mark, "player"), inquiry->player))
            json_object_del(untaken, json_get_text(mark, "item"));
        else
            json_object_set(untaken, json_get_text(mark, "item"), mark);
    }
    char list[MESSAGE_SIZE] = "";
    const char *id;
    json_object_foreach (untaken, id, mark)
        TEXT_JOIN(list, "%s", json_get_text(mark, "label"));
    if (list[0])
        add_cause(inquiry, "spawners.supply", "Supplies had not reached them: %s.", list);
    json_decref(untaken);
}

static void tell_of_meddling(struct inquiry *inquiry)
{
    const json_t *marks = inquiry->play->marks;
    const json_t *mark;
    size_t told = 0;
    for (size_t i = records_from(marks, inquiry->span_s.low - AFTERMATH_S);
         (mark = record_until(marks, i, inquiry->span_s.high)); i++) {
        const char *kind = json_get_text(mark, "kind");
        const char *player = json_get_text(mark, "player");
        double time_s = json_get_number(mark, "time");
        char time[WORD_SIZE];
        if ((!text_equal(kind, "override") && !text_equal(kind, "reload")) ||
            time_s >= inquiry->span_s.high || (player[0] && !text_equal(player, inquiry->player)) ||
            told++ >= NAMED_MAX)
            continue;
        format_time(time, time_s);
        add_cause(inquiry, "", "At %s, %s: %s.", time,
                  text_equal(kind, "reload") ? "a reload" : "an override",
                  json_get_text(mark, "label"));
    }
    if (told > NAMED_MAX)
        add_cause(inquiry, "", "There were %zu more overrides or reloads.", told - NAMED_MAX);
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
            threat += pressing_threat(other);
            directed += !is_games_own(other) && !json_get_text(other, "reinforces")[0];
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

static void tell_of_odds(struct inquiry *inquiry, const struct list *encounters,
                         const struct episode *episode)
{
    tell_of_height(inquiry, encounters);
    if (episode->defenses_before >= WEAKENED)
        return;
    add_cause(inquiry, "", "The player went in with %.0f%% of their defences.",
              100 * episode->defenses_before);
    tell_of_supplies(inquiry);
}

/* A mark of release 0.1.0 tells the cause only in its label. */
static bool is_no_enemys_doing(const json_t *death)
{
    const char *label = json_get_text(death, "label");
    return text_ends_with(label, " from self") || text_ends_with(label, " from friendly") ||
           text_ends_with(label, " from environment");
}

static void tell_of_accident(struct inquiry *inquiry, const struct episode *episode)
{
    add_cause(inquiry, "", "%s, so no encounter is to blame for it.",
              json_get_text(episode->worst, "label"));
    if (episode->load >= SCORE_FIGHT_LOAD)
        add_cause(inquiry, "", "Before that, a load of %.0f%% had worn them down.",
                  100 * episode->load);
    tell_of_meddling(inquiry);
}

void causes_of_pressure(struct inquiry *inquiry, const struct episode *episode)
{
    const json_t *death = episode && episode->died ? episode->worst : NULL;
    if (death && is_no_enemys_doing(death)) {
        tell_of_accident(inquiry, episode);
        return;
    }
    struct list encounters = find_encounters(inquiry, json_get_text(death, "encounter"));
    FOR_EACH (const json_t, encounter, &encounters)
        if (encounter_index < NAMED_MAX)
            tell_of_encounter(inquiry, encounter);
    if (encounters.count > NAMED_MAX)
        add_cause(inquiry, "", "There were %zu smaller encounters too.",
                  encounters.count - NAMED_MAX);
    if (!encounters.count && death)
        add_cause(inquiry, "", "No NPC was reported as fighting when %s.",
                  json_get_text(death, "label"));
    else if (!encounters.count)
        add_cause(inquiry, "", "No NPC was reported as fighting the player.");
    else if (episode)
        tell_of_overlap(inquiry, &encounters);
    if (!episode)
        add_cause(inquiry, "arc.phases", "The player was never left alone for 20 s on end.");
    else if (encounters.count)
        tell_of_odds(inquiry, &encounters, episode);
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
    struct list encounters = find_encounters(inquiry, "");
    if (encounters.count)
        add_cause(inquiry, height_key_of(inquiry),
                  "%zu %s, and cost at most %.0f%% of the player's defences.", encounters.count,
                  encounters.count == 1 ? "encounter came" : "encounters came",
                  floor(100 * json_get_number(window, "peak_load")));
    if (encounters.count)
        tell_of_height(inquiry, &encounters);
    inquiry->as_asked = text_equal(json_get_text(window, "asked"), "gentle");
    list_release(&encounters);

    struct list tallies = {0};
    const json_t *refusals = inquiry->play->refusals;
    const json_t *refusal;
    for (size_t i = records_from(refusals, inquiry->span_s.low);
         (refusal = record_until(refusals, i, inquiry->span_s.high)); i++) {
        const char *group = json_get_text(refusal, "group");
        if (group[0] && !text_equal(group, json_get_text(window, "group")))
            continue;
        struct tally_of_key *tally =
            TABLE_ENSURE(&tallies, struct tally_of_key, key, json_get_text(refusal, "key"));
        tally->refusal = refusal;
        tally->count++;
    }
    struct tally_of_key *tally;
    for (int i = 0; i < NAMED_MAX && (tally = commonest(&tallies)); i++) {
        const char *subject = json_get_text(tally->refusal, "subject");
        add_cause(inquiry, tally->key, "The %s spawner sent nothing%s%s: %s.",
                  json_get_text(tally->refusal, "spawner"), subject[0] ? " for " : "", subject,
                  json_get_text(tally->refusal, "message"));
        tally->count = 0;
    }
    list_free(&tallies);
    tell_of_meddling(inquiry);
}
