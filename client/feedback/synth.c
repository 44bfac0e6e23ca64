#include "client/feedback/synth.h"

enum { NOTE_MAX = 8, FULL_LEVEL = 7000, FADE_SAMPLES = SAMPLES_PER_SECOND / 400 };

/* In hertz. */
enum {
    C4 = 262,
    DS4 = 311,
    G4 = 392,
    GS4 = 415,
    C5 = 523,
    E5 = 659,
    G5 = 784,
    C6 = 1047,
    E6 = 1319,
    G6 = 1568
};

typedef struct Note {
    int ms; /* 0 past the last */
    int hz; /* 0 for a rest */
    int slide_hz;
} Note;

typedef struct Sound {
    int loudness_percent;
    bool is_noise; /* each cycle has a pitch of its own, which turns the square wave into noise */
    Note notes[NOTE_MAX];
} Sound;

/* The gun fires all the time, so it is very quiet. */
static const Sound sounds[FEEDBACK_COUNT] = {
    [FEEDBACK_SHOT] = {12, false, {{35, 1300, -600}}},
    [FEEDBACK_HIT] = {35, true, {{35, 1500, -500}}},
    [FEEDBACK_KILL] = {70, true, {{150, 1400, -1200}}},
    [FEEDBACK_SPECIAL] = {55, false, {{90, 220, 1100}, {160, 1320, -900}}},
    [FEEDBACK_PICKUP] = {55, false, {{50, G5, 0}, {50, C6, 0}, {50, E6, 0}, {110, G6, 0}}},
    [FEEDBACK_DAMAGE] = {90, true, {{70, 500, -200}, {110, 400, -300}}},
    [FEEDBACK_DEATH] = {100, true, {{90, 1800, -900}, {520, 800, -740}}},
    [FEEDBACK_TEAMMATE_DEATH] = {45, true, {{300, 700, -600}}},
    [FEEDBACK_BOSS_ARRIVAL] =
        {60, false, {{260, 220, 110}, {70, 0, 0}, {260, 220, 110}, {70, 0, 0}, {420, 220, 110}}},
    [FEEDBACK_BOSS_DEATH] =
        {100, true, {{220, 1200, -900}, {220, 1600, -1300}, {220, 1000, -800}, {900, 1400, -1350}}},
    [FEEDBACK_START] = {50, false, {{90, C5, 0}, {90, G5, 0}, {200, C6, 0}}},
    [FEEDBACK_VICTORY] =
        {55,
         false,
         {{100, C5, 0}, {100, E5, 0}, {100, G5, 0}, {200, C6, 0}, {100, G5, 0}, {400, C6, 0}}},
    [FEEDBACK_DEFEAT] = {55,
                         false,
                         {{600, 0, 0}, {200, GS4, 0}, {200, G4, 0}, {200, DS4, 0}, {600, C4, -12}}},
    [FEEDBACK_NOTICE] = {50, false, {{70, E6, 0}, {50, 0, 0}, {70, E6, 0}}},
    [FEEDBACK_MENU_MOVE] = {22, false, {{14, C6, 0}}},
    [FEEDBACK_MENU_CHOOSE] = {35, false, {{35, G5, 0}, {60, E6, 0}}},
    [FEEDBACK_MENU_BACK] = {35, false, {{35, G5, 0}, {60, C5, 0}}},
};

void synth_play(Synth *synth, FeedbackKind feedback_kind)
{
    synth->voices[feedback_kind] = (Voice){.sounding = true};
}

/* Each note dies away, and starts and ends at nothing so that it does not click. */
static int level_at(const Sound *sound, int sample, int length)
{
    int level = FULL_LEVEL * sound->loudness_percent / 100;
    int edge = min_int(min_int(sample, length - sample), FADE_SAMPLES);

    return (level - level * 2 / 3 * sample / length) * edge / FADE_SAMPLES;
}

static int next_sample(Voice *voice, const Sound *sound, Random *random)
{
    const Note *note = &sound->notes[voice->note];
    int length = note->ms * (SAMPLES_PER_SECOND / 1000);
    int hz = note->hz + note->slide_hz * voice->sample / length;
    int level = note->hz == 0 ? 0 : level_at(sound, voice->sample, length);
    uint32_t step =
        (uint32_t)(hz + hz * voice->detune_percent / 100) * (UINT32_MAX / SAMPLES_PER_SECOND);

    voice->phase += step;
    if (sound->is_noise && voice->phase < step) {
        voice->detune_percent = random_below(random, 200) - 70;
    }
    if (++voice->sample == length) {
        voice->sample = 0;
        voice->note++;
        voice->sounding = voice->note < NOTE_MAX && sound->notes[voice->note].ms != 0;
    }
    return voice->phase < UINT32_MAX / 2 ? level : -level;
}

void synth_render(Synth *synth, int volume_percent, int16_t *samples, int count)
{
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int feedback_kind = 0; feedback_kind < FEEDBACK_COUNT; feedback_kind++) {
            if (synth->voices[feedback_kind].sounding) {
                sum += next_sample(&synth->voices[feedback_kind], &sounds[feedback_kind],
                                   &synth->random);
            }
        }
        sum = sum * volume_percent / 100 * volume_percent / 100;
        samples[i] = (int16_t)clamp_int(sum, INT16_MIN, INT16_MAX);
    }
}
