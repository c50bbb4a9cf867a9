/* Fidelity and its meter, on plays whose figures are worked out by hand. */
#include "telemetry/fidelity.h"
#include "tests/support/check.h"

static void pass(struct fight_judge *judge, int seconds, struct group_facts facts)
{
    for (int i = 0; i < seconds * 10; i++)
        judge_step(judge, 0.1, &facts);
}

static void quiet(struct fight_judge *judge, int seconds)
{
    pass(judge, seconds, (struct group_facts){.wanted_peak = 0.5});
}

static void fight(struct fight_judge *judge, double wanted, double peak, double rest_s)
{
    pass(judge, 10, (struct group_facts){peak, true, false, wanted, rest_s});
}

static const struct judged_fight *nth(const struct fight_judge *judge, size_t index)
{
    assert_true(index < judge->fights.count);
    return judge->fights.items[index];
}

static double read_after(struct gauge *gauge, int seconds, bool fought)
{
    for (int i = 0; i < seconds * 10; i++)
        gauge_step(gauge, 0.1, &(struct player_facts){.fought = fought});
    return gauge->intensity;
}

TEST(the_gauge_rises_with_what_is_spent_and_falls_faster_after_the_fight)
{
    struct gauge gauge = {0};
    /* 1 - exp(-2.4 * (0.2 + 0.3 * 0.1)) */
    assert_near(gauge_step(&gauge, 0.1, &(struct player_facts){0.2, 0.1, true, false}), 0.4242,
                0.0001);
    assert_near(read_after(&gauge, 25, true), 0.1561, 0.0001); /* divided by e */
    assert_near(read_after(&gauge, 8, false), 0.0574, 0.0001); /* and again */
}

TEST(a_loss_holds_the_gauge_at_the_slow_decay_for_two_seconds)
{
    struct gauge gauge = {0};
    gauge_step(&gauge, 0.1, &(struct player_facts){.lost = 0.5});
    assert_near(read_after(&gauge, 10, false), 0.2373, 0.003); /* 0.6988 * exp(-2/25 - 8/8) */
}

TEST(a_fight_ends_after_twenty_seconds_and_is_judged_by_what_was_wanted_at_its_beginning)
{
    struct fight_judge judge = {0};
    quiet(&judge, 5);
    fight(&judge, 0.3, 0.2, 0);
    quiet(&judge, 19);
    fight(&judge, 0.7, 0.7, 0);
    quiet(&judge, 20);
    fight(&judge, 0.7, 0.7, 0);
    assert_int_equal(judge.fights.count, 2);
    assert_near(nth(&judge, 0)->begin_s, 5, 1e-6);
    assert_near(nth(&judge, 0)->end_s, 44, 1e-6);
    assert_int_equal(judge_outcome(nth(&judge, 0)), FIGHT_OVER);
    assert_int_equal(judge_outcome(nth(&judge, 1)), FIGHT_ON_TARGET);
    judge_free(&judge);
}

TEST(fidelity_is_the_fights_on_target_among_all_fights_and_missing_ones)
{
    static const double peaks[] = {0.4, 0.6, 0.39, 0.61};
    struct fight_judge judge = {0};
    for (size_t i = 0; i < COUNT_OF(peaks); i++) {
        fight(&judge, 0.5, peaks[i], 0);
        quiet(&judge, 179);
    }
    pass(&judge, 1, (struct group_facts){0.5, true, true, 0.5, 0});
    quiet(&judge, 540);
    struct fidelity_tally tally = {0};
    fidelity_add(&tally, &judge);
    assert_int_equal(tally.fights[FIGHT_UNDER], 1);
    assert_int_equal(tally.fights[FIGHT_OVER], 1);
    assert_int_equal(tally.fights[FIGHT_FATAL], 1);
    assert_int_equal(tally.missing, 3);
    assert_near(fidelity_share(&tally), 2.0 / 8, 1e-9);
    fidelity_free(&tally);
    judge_free(&judge);
}

TEST(no_fight_is_missing_in_a_quiet_that_the_story_asks_for)
{
    struct fight_judge judge = {0};
    pass(&judge, 400, (struct group_facts){.wanted_peak = 0});
    fight(&judge, 0.5, 0.5, 300);
    quiet(&judge, 479);
    assert_int_equal(judge.missing, 0);
    quiet(&judge, 1);
    assert_int_equal(judge.missing, 1);
    judge_free(&judge);
}

TEST(an_unfinished_fight_counts_only_if_it_is_already_a_miss)
{
    for (int over = 0; over <= 1; over++) {
        struct fight_judge judge = {0};
        fight(&judge, 0.5, over ? 0.7 : 0.5, 0);
        judge_finish(&judge);
        assert_int_equal(judge.fights.count, over);
        judge_free(&judge);
    }
}

TEST(the_spread_leaves_out_a_tenth_of_the_peaks_at_each_end)
{
    struct fight_judge judge = {0};
    for (int i = 0; i <= 10; i++) {
        fight(&judge, 0.5, i * 7 % 11 / 10.0, 0); /* 0 to 1, shuffled */
        quiet(&judge, i % 2 ? 90 : 30);
    }
    struct fidelity_tally tally = {0};
    fidelity_add(&tally, &judge);
    struct fight_spread spread = fidelity_spread(&tally);
    assert_near(spread.low_peak, 0.1, 1e-9);
    assert_near(spread.high_peak, 0.9, 1e-9);
    assert_near(spread.gap_s, 60, 1e-6);
    assert_near(spread.gap_variation, 0.5, 1e-6);
    fidelity_free(&tally);
    judge_free(&judge);
}

/* Of the window from 0 or from 180 s, in a play that begins with one fight. */
static enum trickle_cause cause_of(double from_s, double wanted, double peak, double rest_s)
{
    struct fight_judge judge = {0};
    fight(&judge, wanted, peak, rest_s);
    quiet(&judge, 350);
    enum trickle_cause cause = judge_trickle(&judge, from_s, from_s + 180);
    judge_free(&judge);
    return cause;
}

TEST(a_rest_excuses_a_window_that_it_mostly_fills_but_never_a_weak_fight)
{
    assert_int_equal(cause_of(180, 0.5, 0.5, 261), TRICKLE_ASKED_QUIET);
    assert_int_equal(cause_of(180, 0.5, 0.5, 259), TRICKLE_UNASKED);
    assert_int_equal(cause_of(0, 0.5, 0.1, 300), TRICKLE_UNASKED);
    assert_int_equal(cause_of(0, 0.3, 0.25, 0), TRICKLE_GENTLE_FIGHTS);
    assert_int_equal(cause_of(0, 0.3, 0.15, 0), TRICKLE_UNASKED);
    assert_int_equal(cause_of(0, 0.4, 0.35, 0), TRICKLE_UNASKED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gauge_rises_with_what_is_spent_and_falls_faster_after_the_fight),
        cmocka_unit_test(a_loss_holds_the_gauge_at_the_slow_decay_for_two_seconds),
        cmocka_unit_test(
            a_fight_ends_after_twenty_seconds_and_is_judged_by_what_was_wanted_at_its_beginning),
        cmocka_unit_test(fidelity_is_the_fights_on_target_among_all_fights_and_missing_ones),
        cmocka_unit_test(no_fight_is_missing_in_a_quiet_that_the_story_asks_for),
        cmocka_unit_test(an_unfinished_fight_counts_only_if_it_is_already_a_miss),
        cmocka_unit_test(the_spread_leaves_out_a_tenth_of_the_peaks_at_each_end),
        cmocka_unit_test(a_rest_excuses_a_window_that_it_mostly_fills_but_never_a_weak_fight),
    };
    return cmocka_run_group_tests_name("fidelity", tests, NULL, NULL);
}
