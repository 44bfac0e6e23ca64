/* outputs.c: sound and vibration. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "client/feedback/rumble.h"
#include "client/feedback/synth.h"

static Synth synth;
static Motors motors;

static void play_sound(void *context, FeedbackKind feedback_kind)
{
    synth_play(context, feedback_kind);
}

static void play_music(void *context, Music music)
{
    synth_play_music(context, music);
}

static void play_rumble(void *context, FeedbackKind feedback_kind)
{
    if (page_shell == NULL || !page_shell->settings.haptics) {
        return;
    }
    Rumble rumble = rumble_start(context, feedback_kind, (uint64_t)page_shell->now / 1000);
    if (rumble.ms != 0) {
        page_rumble(rumble.heavy_percent, rumble.light_percent, rumble.ms);
    }
}

void outputs_attach(Feedback *feedback)
{
    feedback_attach(feedback, (FeedbackOutput){
                                  .context = &synth, .play = play_sound, .play_music = play_music});
    feedback_attach(feedback, (FeedbackOutput){.context = &motors, .play = play_rumble});
}

const int16_t *browser_render_sound(int count)
{
    static int16_t samples[SAMPLES_MAX];
    const Settings *settings = &page_shell->settings;

    synth_render(&synth,
                 (Volumes){settings->volume * 100 / VOLUME_MAX,
                           page_shell->settings.music_volume * 100 / VOLUME_MAX},
                 samples, min_int(count, SAMPLES_MAX));
    return samples;
}
