#include "director/rules/height.h"

#include "director/rules/rules.h"

/* No fight is aimed higher, since the meter nears 1 only as the player nears death. */
static const double HEIGHT_MAX = 0.95;
/* Intensity decays while it is being built up, which makes high peaks this much more costly. */
static const double DECAY_SURCHARGE = 0.6;

/* Skirmishes and real fights in uneven turns, and a climax about every ten minutes. */
#define POINT(at_s, height) \
    &(const struct config_value) \
    { \
        .span = { at_s, height } \
    }
static const struct config_value *const default_peaks[] = {
    POINT(0, 0.44),    POINT(60, 0.44),   POINT(80, 0.27),   POINT(150, 0.27), POINT(170, 0.52),
    POINT(270, 0.56),  POINT(290, 0.29),  POINT(360, 0.29),  POINT(380, 0.47), POINT(460, 0.52),
    POINT(480, 0.69),  POINT(620, 0.69),  POINT(640, 0.46),  POINT(760, 0.46), POINT(780, 0.27),
    POINT(850, 0.27),  POINT(870, 0.56),  POINT(950, 0.52),  POINT(970, 0.29), POINT(1040, 0.31),
    POINT(1060, 0.71), POINT(1200, 0.71), POINT(1220, 0.44),
};
static const struct story default_story = {
    .entry = {"story", "story"},
    .follows = "time",
    .peaks = {.items = (void **)default_peaks, .count = COUNT_OF(default_peaks)},
    .repeats = true,
};

bool phase_is_fighting(const struct arc *arc, const struct phase *phase)
{
    bool fighting = false;
    bool found = false;
    /* The order is a circle, so it is the second time round that tells. */
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < arc->order.count; i++) {
            const struct phase *each = phase_at(arc, i);
            fighting = !each->rest && (fighting || each->wants_fight);
            found = each == phase ? fighting : found;
        }
    return found;
}

double phase_fight_target(const struct arc *arc, const struct phase *phase)
{
    double highest = 0;
    bool reached = false;
    bool fighting = false;
    /* The first round finds where fights begin, and the third finishes one that wraps around. */
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < arc->order.count; i++) {
            const struct phase *each = phase_at(arc, i);
            if (each->rest && fighting && reached)
                return highest;
            fighting = !each->rest && (fighting || each->wants_fight);
            highest = fighting ? greater(highest, each->target_intensity) : 0;
            reached = reached || (each == phase && round > 0);
        }
    }
    return highest;
}

static double highest_fight_target(const struct arc *arc)
{
    double highest = 0;
    FOR_EACH (const struct phase, phase, &arc->phases)
        if (phase->target_intensity > highest && phase_is_fighting(arc, phase))
            highest = phase->target_intensity;
    return highest;
}

const struct story *height_story(const struct rules *rules)
{
    if (rules->story)
        return rules->story;
    return rules->learning.target_load > 0 || highest_fight_target(&rules->arc) > 0
               ? NULL
               : &default_story;
}

double height_authored(const struct rules *rules, const struct phase *phase, double position)
{
    const struct story *story = height_story(rules);
    if (story)
        return story_peak_at(story, position);
    double target = phase_fight_target(&rules->arc, phase ? phase : phase_at(&rules->arc, 0));
    if (target > 0)
        return target;
    double load = rules->learning.target_load;
    return height_of_load(rules, load > 0 ? load : ORDINARY_LOAD);
}

double height_scaled(double height, double factor)
{
    return factor == 1 ? height : lesser(1 - pow(1 - height, factor), greater(height, HEIGHT_MAX));
}

static double gain_of(const struct rules *rules)
{
    return greater(rules->meters.intensity_gain, 0.01);
}

double height_load(const struct rules *rules, double height)
{
    height = lesser(height, HEIGHT_MAX);
    return -log(1 - height) / gain_of(rules) * (1 + DECAY_SURCHARGE * height * height);
}

double height_of_load(const struct rules *rules, double load)
{
    double height = 0;
    for (int round = 0; round < 8; round++)
        height = 1 - exp(-load * gain_of(rules) / (1 + DECAY_SURCHARGE * height * height));
    return lesser(height, HEIGHT_MAX);
}

const char *height_key(const struct rules *rules)
{
    if (height_story(rules))
        return rules->story ? "story.peaks" : "story";
    return highest_fight_target(&rules->arc) > 0 ? "arc.phases" : "learning.target_load";
}
