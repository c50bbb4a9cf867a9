#include "director/lint/heights.h"

#include "director/pacing/fight.h"
#include "director/rules/height.h"

static const double MOST_LOAD = 0.8;
/* A story of time that is over this soon was meant to follow a value. */
static const double SHORTEST_STORY_S = 10;

static bool reads_over_target(const struct rules *rules, const struct list *considerations)
{
    FOR_EACH (const struct consideration, test, considerations) {
        const struct consideration *used = entry_find(&rules->considerations, test->use);
        struct list uses = {.items = (void *[]){(void *)used}, .count = used != NULL};
        if (test->input == INPUT_OVER_TARGET || reads_over_target(rules, &test->any) ||
            reads_over_target(rules, &test->all) || reads_over_target(rules, &uses))
            return true;
    }
    return false;
}

static bool exit_reads_target(const struct rules *rules, const struct choice *exit)
{
    FOR_EACH (const struct choice, option, &exit->options)
        if (exit_reads_target(rules, option))
            return true;
    return reads_over_target(rules, &exit->option.when);
}

void advise_target(const struct phase *phase, const struct rules *rules, struct findings *findings)
{
    const char *key = "target_intensity";
    if (phase->target_intensity == 0 || (phase->exit && exit_reads_target(rules, phase->exit)))
        return;
    double highest = phase_fight_target(&rules->arc, phase);
    if (!phase_is_fighting(&rules->arc, phase))
        findings_warn(findings, &phase->entry, key,
                      "has no effect, since no fight is wanted in this phase and its exit does not "
                      "read over_target");
    else if (rules->story)
        findings_warn(findings, &phase->entry, key,
                      "has no effect, since the story sets the height of each fight");
    else if (height_load(rules, phase->target_intensity - HEIGHT_TOLERANCE) >= MOST_LOAD)
        findings_warn(findings, &phase->entry, key,
                      "would take nearly all of a player's defences, so fights will peak lower");
    else if (phase->target_intensity < highest)
        findings_warn(findings, &phase->entry, key,
                      "has no effect, since another phase of the same fight asks for %g", highest);
}

void advise_heights(const struct rules *rules, struct findings *findings)
{
    if (rules->learning.target_load == 0)
        return;
    bool used = false;
    FOR_EACH (const struct config_value, name, &rules->arc.order)
        used = used ||
               phase_fight_target(&rules->arc, entry_find(&rules->arc.phases, name->text)) == 0;
    if (rules->story || !used)
        findings_warn(findings, &rules->learning.entry, "target_load",
                      "has no effect, since %s the height of each fight",
                      rules->story ? "the story sets" : "the phases' target_intensity sets");
}

void advise_story(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct story *story = section;
    const struct config_value *last = story->peaks.items[story->peaks.count - 1];
    if (story_follows_time(story) && last->span.low > 0 && last->span.low <= SHORTEST_STORY_S)
        findings_warn(findings, &story->entry, "follows",
                      "is time, so the story is over in %g s; to follow a value such as progress, "
                      "name it here",
                      last->span.low);
    double longest_s = 0;
    FOR_EACH (const struct config_value, name, &rules->arc.order) {
        const struct phase *phase = entry_find(&rules->arc.phases, name->text);
        bool is_quiet = phase->rest ? !phase_after(&rules->arc, phase)->rest
                                    : !phase_is_fighting(&rules->arc, phase);
        longest_s += is_quiet ? phase->max_s.high : 0;
    }
    FOR_EACH (const struct config_value, point, &story->rests_s) {
        if (point->span.high <= longest_s)
            continue;
        findings_warn(
            findings, &point->entry, NULL,
            "asks for %g s of quiet, but the max_s of the phases between fights add up to only %g",
            point->span.high, longest_s);
        break;
    }
    FOR_EACH (const struct config_value, point, &story->peaks) {
        if (height_load(rules, point->span.high - HEIGHT_TOLERANCE) < MOST_LOAD)
            continue;
        findings_warn(findings, &point->entry, NULL,
                      "asks for %g, which would take nearly all of a player's defences, so those "
                      "fights will peak lower",
                      point->span.high);
        break;
    }
}
