/* The pacing score, on windows whose kind is known. */
#include "telemetry/score.h"
#include "tests/support/check.h"

/* One window: fighting throughout but for a pause, and two losses this far apart. */
static enum window_kind kind_of(double loss, double apart_s, double pause_s, bool dies)
{
    struct scorer scorer = {0};
    for (int tenths = 0; tenths < 1800; tenths++) {
        bool loses = tenths == 100 || tenths == 100 + (int)(apart_s * 10);
        bool pauses = tenths >= 900 && tenths < 900 + (int)(pause_s * 10);
        scorer_step(&scorer, 0.1, loses ? loss : 0, !pauses, dies && tenths == 500);
    }
    for (int kind = 0; kind < WINDOW_KINDS; kind++)
        if (scorer.tally.windows[kind] == 1)
            return (enum window_kind)kind;
    FAIL("three minutes made no window");
}

TEST(a_window_is_well_paced_with_a_load_in_the_band_a_rest_and_no_death)
{
    assert_int_equal(kind_of(0.1, 14, 20, false), WINDOW_WELL_PACED);
    assert_int_equal(kind_of(0.35, 14, 20, false), WINDOW_WELL_PACED);
    assert_int_equal(kind_of(0.36, 14, 20, false), WINDOW_FLOOD);
    assert_int_equal(kind_of(0.1, 14, 20, true), WINDOW_FLOOD);
    assert_int_equal(kind_of(0.09, 14, 20, false), WINDOW_TRICKLE);
    assert_int_equal(kind_of(0.3, 14, 19, false), WINDOW_RELENTLESS);
}

TEST(losses_count_together_only_within_fifteen_seconds)
{
    assert_int_equal(kind_of(0.15, 14.9, 20, false), WINDOW_WELL_PACED);
    assert_int_equal(kind_of(0.15, 15.1, 20, false), WINDOW_TRICKLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_is_well_paced_with_a_load_in_the_band_a_rest_and_no_death),
        cmocka_unit_test(losses_count_together_only_within_fifteen_seconds),
    };
    return cmocka_run_group_tests_name("score", tests, NULL, NULL);
}
