#include "server/sim/endless.h"

#include "shared/motion.h"

enum { HALF_DIGITS = WAVE_DIGITS / 2, SPEED_LOWEST = 20, SPEED_HIGHEST = 50 };

static void write_half(char *digits, uint64_t value)
{
    for (int i = HALF_DIGITS - 1; i >= 0; i--) {
        digits[i] = (char)('0' + value % 10);
        value /= 10;
    }
}

/* Places count from 1, as the rules do. */
static int digit(const Wave *wave, int place)
{
    return wave->digits[place - 1] - '0';
}

static int two_digits(const Wave *wave, int place)
{
    return 10 * digit(wave, place) + digit(wave, place + 1);
}

Wave endless_wave(uint64_t seed, uint64_t number, uint32_t roster_size)
{
    Wave wave = {.number = number};
    write_half(wave.digits, splitmix(seed, 2 * number - 1));
    write_half(wave.digits + HALF_DIGITS, splitmix(seed, 2 * number));

    if (number % WAVES_PER_BOSS == 0) {
        wave.kind = WAVE_BOSS;
    } else if (two_digits(&wave, 4) > 90) {
        wave.kind = WAVE_POWER_UP;
    }
    wave.sprite = two_digits(&wave, 1) % (int)roster_size;
    wave.pause_ticks = max_int(digit(&wave, 3) * TICKS_PER_SECOND / 2, TICKS_PER_SECOND);
    wave.height = digit(&wave, 7);
    wave.pattern = two_digits(&wave, 10) % PATTERN_COUNT;
    wave.ships = digit(&wave, 17) / 2 + 1;

    uint64_t speed = (uint64_t)digit(&wave, 13) * (1 + number / 10);
    wave.speed = speed > SPEED_HIGHEST ? SPEED_HIGHEST : max_int((int)speed, SPEED_LOWEST);
    return wave;
}

uint64_t wave_spare_digits(const Wave *wave)
{
    static const int places[] = {6, 8, 9, 12, 14, 15, 16, 18, 19, 20};
    uint64_t number = 0;

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        number = 10 * number + (uint64_t)digit(wave, places[i]);
    }
    return number;
}
