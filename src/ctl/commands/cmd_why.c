#include "ctl/common/client.h"
#include "ctl/common/print.h"

static void show_considerations(const json_t *considerations, bool places)
{
    for (size_t i = 0; i < json_array_size(considerations); i++) {
        const json_t *part = json_array_get(considerations, i);
        double weight = json_get_number(part, "weight");
        double rank = json_get_number(part, "rank");
        char effect[NAME_SIZE] = "veto";
        if (!places && text_equal(json_get_text(part, "option"), "place"))
            continue;
        if (weight > 0 && rank != 0)
            TEXT_FORMAT(effect, "rank %+g, x%.3g", rank, weight);
        else if (weight > 0)
            TEXT_FORMAT(effect, "x%.3g", weight);
        print_line("%10s%s: %s is %.3g: %s (%s)", "", json_get_text(part, "option"),
                   json_get_text(part, "input"), json_get_number(part, "value"), effect,
                   json_get_text(part, "key"));
    }
}

static void show_verdict(const struct ctl *ctl, const json_t *verdict)
{
    char time[WORD_SIZE];
    char since[WORD_SIZE];
    char detail[MESSAGE_SIZE] = "";
    format_time(time, json_get_number(verdict, "time"));
    format_time(since, json_get_number(verdict, "first_time"));
    bool granted = json_is_true(json_object_get(verdict, "granted"));
    if (granted && json_get_number(verdict, "threat_given") > 0)
        TEXT_FORMAT(detail, "; threat %.1f of %.1f", json_get_number(verdict, "threat_given"),
                    json_get_number(verdict, "threat_asked"));
    else if (!granted && !text_equal(time, since))
        TEXT_FORMAT(detail, "; since %s", since);
    print_line("%7s %-3s %-10s %-11s %s: %s%s [%s]", time, json_get_text(verdict, "group"),
               json_get_text(verdict, "spawner"), json_get_text(verdict, "subject"),
               json_get_text(verdict, "reason"), json_get_text(verdict, "message"), detail,
               json_get_text(verdict, "key"));
    show_considerations(json_object_get(verdict, "considerations"),
                        ctl_flag(ctl, "places") != NULL);
}

static bool is_refill(const json_t *verdict)
{
    return json_is_true(json_object_get(verdict, "granted")) &&
           strstr(json_get_text(verdict, "key"), ".populations.");
}

/* Refills of the crowd would bury every other verdict, so only the latest of each is shown. */
static bool is_refilled_again(const json_t *verdicts, size_t index)
{
    const json_t *verdict = json_array_get(verdicts, index);
    for (size_t i = index + 1; is_refill(verdict) && i < json_array_size(verdicts); i++) {
        const json_t *later = json_array_get(verdicts, i);
        if (is_refill(later) &&
            text_equal(json_get_text(later, "key"), json_get_text(verdict, "key")) &&
            text_equal(json_get_text(later, "group"), json_get_text(verdict, "group")))
            return true;
    }
    return false;
}

static void show(const struct ctl *ctl, const json_t *why)
{
    const json_t *verdicts = json_object_get(why, "verdicts");
    if (!json_array_size(verdicts))
        print_line("Nothing has been decided yet: that waits for the first complete frame.");
    for (size_t i = 0; i < json_array_size(verdicts); i++)
        if (!is_refilled_again(verdicts, i))
            show_verdict(ctl, json_array_get(verdicts, i));
    print_warnings(why);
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
    {"places", NULL, "also show the considerations that chose each place"},
    {0},
};

const struct ctl_command why_command = {
    "why", "[WORLD]", 0, 1, "Show what each spawner wanted, and what became of it", flags, run};
