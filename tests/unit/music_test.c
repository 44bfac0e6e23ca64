#include "client/feedback/synth.h"
#include "client/profile/settings.h"
#include "tests/support/rig_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICK_SAMPLES = SAMPLES_PER_SECOND / TICKS_PER_SECOND };

typedef struct Meter {
    int peak, count;
    double energy;
} Meter;

static void measure(Meter *meter, Synth *synth, Volumes volumes, int ticks)
{
    int16_t samples[TICK_SAMPLES];

    for (; ticks > 0; ticks--) {
        synth_render(synth, volumes, samples, TICK_SAMPLES);
        for (int i = 0; i < TICK_SAMPLES; i++, meter->count++) {
            meter->peak = max_int(meter->peak, abs(samples[i]));
            meter->energy += (double)samples[i] * samples[i];
        }
    }
}

static double peak_dbfs(Meter meter)
{
    return 20 * log10(meter.peak / 32768.0);
}

static double rms_dbfs(Meter meter)
{
    return 10 * log10(meter.energy / meter.count / 32768 / 32768);
}

static void assert_peak_is_in_range(const char *name, Meter meter)
{
    print_message("%s: peak %.1f dBFS, RMS %.1f\n", name, peak_dbfs(meter), rms_dbfs(meter));
    assert_true(peak_dbfs(meter) >= -12 && peak_dbfs(meter) <= -3);
}

static Volumes default_volumes(void)
{
    return (Volumes){settings_defaults().volume * 100 / VOLUME_MAX, 100};
}

static Meter measure_music(Music music, Volumes volumes, int seconds)
{
    Synth synth = {0};
    Meter meter = {0};

    synth_play_music(&synth, music);
    measure(&meter, &synth, volumes, seconds * TICKS_PER_SECOND);
    return meter;
}

static void assert_is_bar(const char *bar, const char *letters)
{
    assert_int_equal(strlen(bar), STEPS_PER_BAR);
    assert_int_equal(strspn(bar, letters), STEPS_PER_BAR);
}

static void assert_melody_fills_its_bars(const char *melody)
{
    MelodyNote note = {0};
    int steps = 0;

    for (const char *rest = melody; notation_read_note(&rest, &note);) {
        steps += note.steps;
        if ((rest[strspn(rest, " ")] == '|') != (steps % STEPS_PER_BAR == 0)) {
            fail_msg("A bar has the wrong length before \"%s\"", rest);
        }
    }
    assert_int_equal(steps, BARS_PER_SECTION * STEPS_PER_BAR);
}

TEST(every_song_is_written_in_whole_bars_and_lasts_over_a_minute)
{
    for (const Song *song = songs; song < songs + SONG_COUNT; song++) {
        int beats = (int)strlen(song->order) * BARS_PER_SECTION * STEPS_PER_BAR / STEPS_PER_BEAT;
        assert_true(beats > song->beats_per_minute);

        for (const char *letter = song->order; *letter != '\0'; letter++) {
            assert_in_range(*letter - 'A', 0, SECTION_MAX - 1);
            const Section *section = &song->sections[*letter - 'A'];
            const char *chords = section->chords;
            for (int bar = 0; bar < BARS_PER_SECTION; bar++) {
                assert_true(notation_read_chord(&chords, &(Chord){0}));
            }
            assert_string_equal(chords, "");
            assert_is_bar(section->groove->bass, "1358-.");
            assert_is_bar(section->groove->arpeggio, "1358-.");
            assert_is_bar(section->groove->drums, "KSho.");
            assert_is_bar(section->groove->fill, "KSho.");
            if (section->melody != NULL) {
                assert_melody_fills_its_bars(section->melody);
            }
        }
    }
}

TEST(a_written_note_sounds_at_its_pitch)
{
    const char *text = "Bb4:3 A4";
    MelodyNote note = {0};
    Random random = {0};
    int rises = 0;
    float before = 0;

    assert_true(notation_read_note(&text, &note) && note.pitch == 70);
    assert_true(notation_read_note(&text, &note) && note.steps == 3);
    InstrumentNote sounding = instrument_note(note.pitch, SAMPLES_PER_SECOND, 25);
    for (int i = 0; i < SAMPLES_PER_SECOND; i++) {
        float sample = instrument_sample(INSTRUMENT_MELODY, &sounding, &random);
        rises += before < 0 && sample >= 0;
        before = sample;
    }
    assert_in_range(rises, 439, 441);
}

TEST(the_music_has_its_own_volume_under_the_masters)
{
    Music title = {0};

    assert_peak_is_in_range("title", measure_music(title, default_volumes(), 4));
    assert_true(measure_music(title, (Volumes){60, 50}, 1).peak <
                measure_music(title, (Volumes){60, 100}, 1).peak / 2);
    assert_int_equal(measure_music(title, (Volumes){100, 0}, 1).peak, 0);
    assert_int_equal(measure_music(title, (Volumes){0, 100}, 1).peak, 0);
    assert_int_equal(measure_music((Music){NO_SONG, BEAT_NONE}, default_volumes(), 1).peak, 0);
}

TEST(rhythms_song_swells_from_a_rest_to_a_peak)
{
    double before = -60;

    for (Beat beat = BEAT_REST; beat <= BEAT_PEAK; beat++) {
        double level = rms_dbfs(measure_music((Music){SONG_RHYTHM, beat}, default_volumes(), 4));
        print_message("RMS %.1f dBFS\n", level);
        assert_true(level > before + 3);
        before = level;
    }
}

TEST(a_song_goes_on_after_a_boss)
{
    Synth synth = {0};

    synth_play_music(&synth, (Music){SONG_ENDLESS, BEAT_NONE});
    measure(&(Meter){0}, &synth, default_volumes(), 8 * TICKS_PER_SECOND);
    synth_play_music(&synth, (Music){SONG_BOSS, BEAT_NONE});
    synth_play_music(&synth, (Music){SONG_ENDLESS, BEAT_NONE});
    measure(&(Meter){0}, &synth, default_volumes(), 1);
    assert_ptr_equal(synth.sequencer.chords, songs[SONG_ENDLESS].sections[1].chords + 1);
}

TEST(every_sound_at_once_at_full_volume_stays_under_the_limit)
{
    Synth synth = {0};
    Meter meter = {0};

    for (FeedbackKind feedback_kind = 0; feedback_kind < FEEDBACK_COUNT; feedback_kind++) {
        synth_play(&synth, feedback_kind);
    }
    measure(&meter, &synth, (Volumes){100, 100}, TICKS_PER_SECOND);
    assert_peak_is_in_range("everything", meter);
}

static void play_sound(void *synth, FeedbackKind feedback_kind)
{
    synth_play(synth, feedback_kind);
}

static void play_music(void *synth, Music music)
{
    synth_play_music(synth, music);
}

TEST(play_in_each_mode_peaks_between_minus_12_and_minus_3_dbfs)
{
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Rig *rig = shipped_rig(default_lobby());
        RigPlayer *player =
            rig_join(rig, &(JoinDef){.mode = mode_name(mode)}, SKILL_DODGE, (LinkDef){0});
        Synth synth = {0};
        Feedback feedback = {{{&synth, play_sound, play_music}}, 1};
        FeedbackTracker tracker = {0};
        Meter meter = {0};

        rig_run(rig, SECONDS(12));
        for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
            rig_run(rig, SECONDS(1) / TICKS_PER_SECOND);
            feedback_follow(&feedback, &tracker, view_of(player));
            measure(&meter, &synth, default_volumes(), 1);
        }
        assert_peak_is_in_range(mode_name(mode), meter);
        rig_destroy(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_song_is_written_in_whole_bars_and_lasts_over_a_minute),
        cmocka_unit_test(a_written_note_sounds_at_its_pitch),
        cmocka_unit_test(the_music_has_its_own_volume_under_the_masters),
        cmocka_unit_test(rhythms_song_swells_from_a_rest_to_a_peak),
        cmocka_unit_test(a_song_goes_on_after_a_boss),
        cmocka_unit_test(every_sound_at_once_at_full_volume_stays_under_the_limit),
        cmocka_unit_test(play_in_each_mode_peaks_between_minus_12_and_minus_3_dbfs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
