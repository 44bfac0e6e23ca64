/* rhythm.c: the director, which phrases the endless generator's waves so that they build and ease.
 */
#include "server/sim/endless.h"

#include "shared/numbers.h"
#include "shared/tick.h"

enum {
    PHRASE_COUNT = 5,
    PHRASED_WAVES = WAVES_PER_BOSS - 2, /* then a power-up, then the boss */
    REST_TICKS = 7 * TICKS_PER_SECOND,
    LONGEST_PAUSE_TICKS = 2 * TICKS_PER_SECOND,
    SHORTEST_PAUSE_TICKS = TICKS_PER_SECOND / 3,
    PEAK_SHIPS = 5,
};

typedef struct PhrasePlace {
    int phrase;
    int step, last_step;
} PhrasePlace;

/* Phrases are four to seven waves long: each inner boundary may come a wave late. */
static int phrase_start(uint64_t seed, uint64_t block, int phrase)
{
    int even = phrase * PHRASED_WAVES / PHRASE_COUNT;
    if (phrase == 0 || phrase == PHRASE_COUNT) {
        return even;
    }
    return even + (int)(splitmix(~seed, block * PHRASE_COUNT + (uint64_t)phrase) % 2);
}

static PhrasePlace find_place(uint64_t seed, uint64_t block, int index)
{
    int phrase = 0;
    while (index >= phrase_start(seed, block, phrase + 1)) {
        phrase++;
    }
    int start = phrase_start(seed, block, phrase);
    return (PhrasePlace){phrase, index - start, phrase_start(seed, block, phrase + 1) - start - 1};
}

/* Towards a peak the waves grow, and come closer together. Later phrases peak higher. */
static void shape(Wave *wave, PhrasePlace place)
{
    int peak_ships = PEAK_SHIPS + place.phrase / 2;
    int closer_ticks = (LONGEST_PAUSE_TICKS - SHORTEST_PAUSE_TICKS) * place.step / place.last_step;

    wave->ships = 1 + (peak_ships - 1) * place.step / place.last_step;
    wave->pause_ticks = LONGEST_PAUSE_TICKS - closer_ticks;
    wave->beat = BEAT_BUILD;
    if (place.step == place.last_step) {
        wave->beat = BEAT_PEAK;
        wave->kind = WAVE_ENEMY;
    } else if (place.step == 0 && place.phrase > 0) {
        wave->beat = BEAT_REST;
        wave->pause_ticks = REST_TICKS;
    }
}

Wave rhythm_wave(uint64_t seed, uint64_t number, uint32_t roster_size)
{
    Wave wave = endless_wave(seed, number, roster_size);
    int index = (int)((number - 1) % WAVES_PER_BOSS);

    if (index < PHRASED_WAVES) {
        shape(&wave, find_place(seed, (number - 1) / WAVES_PER_BOSS, index));
    } else if (wave.kind == WAVE_BOSS) {
        wave.beat = BEAT_PEAK;
        wave.pause_ticks = REST_TICKS - LONGEST_PAUSE_TICKS;
    } else {
        wave.kind = WAVE_POWER_UP;
        wave.beat = BEAT_REST;
        wave.pause_ticks = LONGEST_PAUSE_TICKS;
    }
    return wave;
}
