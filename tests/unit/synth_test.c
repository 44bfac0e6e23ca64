#include "client/feedback/synth.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { TENTH = SAMPLES_PER_SECOND / 10 };

static int peak_over(Synth *synth, int volume_percent, int tenths)
{
    int16_t samples[TENTH];
    int peak = 0;

    for (; tenths > 0; tenths--) {
        synth_render(synth, (Volumes){volume_percent, 0}, samples, TENTH);
        for (int i = 0; i < TENTH; i++) {
            peak = max_int(peak, abs(samples[i]));
        }
    }
    return peak;
}

TEST(every_moment_has_a_sound_that_follows_the_volume_and_ends)
{
    for (FeedbackKind feedback_kind = 0; feedback_kind < FEEDBACK_COUNT; feedback_kind++) {
        int peaks[3];
        for (int i = 0; i < 3; i++) {
            Synth synth = {0};
            synth_play(&synth, feedback_kind);
            peaks[i] = peak_over(&synth, 50 * i, 20);
            assert_int_equal(peak_over(&synth, 100, 1), 0);
        }
        assert_int_equal(peaks[0], 0);
        assert_in_range(peaks[1], 1, peaks[2] / 2);
    }
}

TEST(a_note_is_a_square_wave_at_its_pitch)
{
    enum { C5_HZ = 523, FROM = SAMPLES_PER_SECOND / 100, COUNT = SAMPLES_PER_SECOND / 20 };
    int16_t samples[TENTH];
    Synth synth = {0};
    int rises = 0;

    synth_play(&synth, FEEDBACK_START);
    synth_render(&synth, (Volumes){50, 0}, samples, TENTH);
    for (int i = FROM; i < FROM + COUNT; i++) {
        rises += samples[i - 1] < 0 && samples[i] > 0;
        assert_true(abs(abs(samples[i]) - abs(samples[i - 1])) <= 1);
    }
    assert_in_range(rises, C5_HZ / 20, C5_HZ / 20 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_moment_has_a_sound_that_follows_the_volume_and_ends),
        cmocka_unit_test(a_note_is_a_square_wave_at_its_pitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
