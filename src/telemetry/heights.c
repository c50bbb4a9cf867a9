#include "telemetry/heights.h"

#include <stdlib.h>

#include "telemetry/score.h"

#define OWNER struct heights
static const struct field heights_fields[] = {
    FIELDS_OF(judge, judge_record),
    FIELD("group", group, FIELD_TEXT),
    FIELD("began_time_s", began_time_s, FIELD_REAL),
    FIELD("last_time_s", last_time_s, FIELD_REAL),
    {0},
};
const struct record heights_record = {sizeof(OWNER), heights_fields};
#undef OWNER

static struct judged_fight *last_fight(const struct heights *heights)
{
    return heights->judge.fights.items[heights->judge.fights.count - 1];
}

static void send_fight(const struct heights *heights, struct sink *sink, const char *player,
                       const struct judged_fight *fight, const char *outcome)
{
    char id[2 * WORD_SIZE];
    TEXT_FORMAT(id, "%s@%.12g", heights->group, round(heights->began_time_s * 10) / 10);
    json_t *record = sink_begin(sink, RECORD_FIGHT);
    json_put_text(record, "id", id);
    json_put_text(record, "player", player);
    json_put_text(record, "group", heights->group);
    record_put_number(record, "began", heights->began_time_s);
    record_put_number(record, "duration_s", heights->last_time_s - heights->began_time_s);
    record_put_number(record, "target_intensity", fight->wanted_peak);
    record_put_number(record, "peak_intensity", fight->peak);
    json_put_text(record, "outcome", outcome);
    sink_send(sink, RECORD_FIGHT, record);
}

void heights_step(struct heights *heights, struct sink *sink, const struct player *player,
                  double step_s, const struct group_facts *facts)
{
    const struct story *story = sink->session->world->rules->story;
    struct fight_judge *judge = &heights->judge;
    bool was_fighting = judge->fighting;
    int missing = judge->missing;
    judge_step(judge, step_s, facts);
    if ((judge->fighting && !was_fighting) || judge->missing > missing) {
        TEXT_SET(heights->group, player->group->id);
        heights->began_time_s = heights->last_time_s = sink->time_s;
    }
    if (facts->fought)
        heights->last_time_s = sink->time_s;
    /* The director draws a fight's rest at its next decision, which may follow the first blow. */
    if (judge->fighting && story && story->rests_s.count)
        last_fight(heights)->wanted_rest_s = player->group->fight.rest_s;
    if (was_fighting && !judge->fighting)
        send_fight(heights, sink, player->id, last_fight(heights),
                   fight_outcome_words[judge_outcome(last_fight(heights))]);
    if (judge->missing > missing)
        send_fight(heights, sink, player->id,
                   &(struct judged_fight){.wanted_peak = facts->wanted_peak}, "missing");
}

void heights_note_death(struct heights *heights)
{
    if (heights->judge.fighting)
        last_fight(heights)->died = true;
}

void heights_cut(struct heights *heights, struct sink *sink, const char *player)
{
    if (!heights->judge.fighting)
        return;
    heights->judge.fighting = false;
    enum fight_outcome so_far = judge_outcome(last_fight(heights));
    bool is_settled = so_far == FIGHT_OVER || so_far == FIGHT_FATAL;
    send_fight(heights, sink, player, last_fight(heights),
               is_settled ? fight_outcome_words[so_far] : "unfinished");
}

/* Only the latest fight and rest bear on the next window. */
static void keep_last(struct list *list)
{
    while (list->count > 1)
        free(list_take(list, 0));
}

enum trickle_cause heights_close_window(struct heights *heights)
{
    struct fight_judge *judge = &heights->judge;
    enum trickle_cause cause = judge_trickle(judge, judge->time_s - SCORE_WINDOW_S, judge->time_s);
    keep_last(&judge->fights);
    keep_last(&judge->rests);
    return cause;
}
