#include "client/feedback/synth.h"

#include <math.h>

enum {
    NOTE_MAX = 8,
    FULL_LEVEL = 22000,
    PEAK_LEVEL = 23000,
    FADE_SAMPLES = SAMPLES_PER_SECOND / 400
};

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
    G6 = 1568,
    C7 = 2093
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
    [FEEDBACK_SHOT] = {10, false, {{35, 1300, -600}}},
    [FEEDBACK_HEAVY_SHOT] = {15, false, {{55, 800, -560}}},
    [FEEDBACK_ENEMY_SHOT] = {26, false, {{20, 260, 260}, {70, 520, -340}}},
    [FEEDBACK_HIT] = {35, true, {{35, 1500, -500}}},
    [FEEDBACK_KILL] = {70, true, {{150, 1400, -1200}}},
    [FEEDBACK_LINE] = {55, false, {{90, 110, 330}, {90, 165, 495}, {260, 220, 1100}}},
    [FEEDBACK_MISSILE] = {60, true, {{50, 300, -100}, {340, 500, 2600}}},
    [FEEDBACK_LASER] = {45,
                        false,
                        {{70, 2400, -1500},
                         {70, 1300, -400},
                         {70, 1300, -400},
                         {70, 1300, -400},
                         {70, 1300, -400},
                         {250, 1300, -1000}}},
    [FEEDBACK_PICKUP] = {55, false, {{50, G5, 0}, {50, C6, 0}, {50, E6, 0}, {110, G6, 0}}},
    [FEEDBACK_GUN_UP] = {60,
                         false,
                         {{70, C4, C4}, {70, G4, G4}, {70, C5, C5}, {60, G6, 0}, {200, C7, 0}}},
    [FEEDBACK_MULTIPLIER_UP] = {42, false, {{45, C6, 0}, {45, G6, 0}, {130, C7, 0}}},
    [FEEDBACK_CHAIN_LOST] = {45, false, {{80, G4, 0}, {80, DS4, 0}, {240, C4, -130}}},
    [FEEDBACK_BONUS] = {40, false, {{60, E6, 0}, {60, G6, 0}, {60, E6, 0}, {170, G6, 0}}},
    [FEEDBACK_BEACON] = {50,
                         false,
                         {{170, G6, 0}, {170, E6, 0}, {120, 0, 0}, {170, G6, 0}, {170, E6, 0}}},
    [FEEDBACK_RESCUE] = {65,
                         false,
                         {{70, G4, 0},
                          {70, C5, 0},
                          {70, E5, 0},
                          {140, G5, 0},
                          {70, E5, 0},
                          {70, G5, 0},
                          {360, C6, 0}}},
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
    [FEEDBACK_SIGNAL_HELP] = {50, false, {{110, G5, G5}, {30, 0, 0}, {110, G5, G5}}},
    [FEEDBACK_SIGNAL_HERE] = {45, false, {{60, C6, 0}, {40, 0, 0}, {120, C6, 0}}},
    [FEEDBACK_SIGNAL_THANKS] = {45, false, {{80, G6, 0}, {80, E6, 0}, {160, C6, 0}}},
    [FEEDBACK_SIGNAL_AGAIN] = {45, false, {{80, E5, 0}, {200, G5, 260}}},
    [FEEDBACK_MENU_MOVE] = {22, false, {{14, C6, 0}}},
    [FEEDBACK_MENU_CHOOSE] = {35, false, {{35, G5, 0}, {60, E6, 0}}},
    [FEEDBACK_MENU_BACK] = {35, false, {{35, G5, 0}, {60, C5, 0}}},
};

void synth_play(Synth *synth, FeedbackKind feedback_kind)
{
    synth->voices[feedback_kind] = (Voice){.sounding = true};
}

void synth_play_music(Synth *synth, Music music)
{
    sequencer_play(&synth->sequencer, music);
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

static float gain_of(int percent)
{
    return (float)(percent * (percent + 100)) / (2 * 100 * 100);
}

/* Turns the whole mix down at once and back up over a fifth of a second, so that nothing clips. */
static float limit(Synth *synth, float sample)
{
    float fallen = synth->envelope * (1 - 5.0F / SAMPLES_PER_SECOND);

    synth->envelope = fmaxf(fmaxf(fallen, fabsf(sample)), PEAK_LEVEL);
    return sample * PEAK_LEVEL / synth->envelope;
}

void synth_render(Synth *synth, Volumes volumes, int16_t *samples, int count)
{
    float master_gain = gain_of(volumes.master_percent);
    float music_gain = gain_of(volumes.music_percent) * INT16_MAX;

    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int feedback_kind = 0; feedback_kind < FEEDBACK_COUNT; feedback_kind++) {
            if (synth->voices[feedback_kind].sounding) {
                sum += next_sample(&synth->voices[feedback_kind], &sounds[feedback_kind],
                                   &synth->random);
            }
        }
        float music = music_gain > 0 ? music_gain * sequencer_sample(&synth->sequencer) : 0;
        samples[i] = (int16_t)limit(synth, ((float)sum + music) * master_gain);
    }
}
