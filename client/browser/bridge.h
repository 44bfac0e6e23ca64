/*
 * bridge.h: what the client and its page call of each other. web/play/core.ts declares the same.
 * Texts are UTF-8 and end with a zero byte. Times are the page's, in milliseconds.
 */
#pragma once

#include "client/screens/screens.h"

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name))) page_##name
#define EXPORT(name) __attribute__((export_name(#name))) browser_##name
#else /* only compiled, as a check */
#define IMPORT(name) page_##name
#define EXPORT(name) browser_##name
#endif

/* Sockets. What page_socket_receive() gives, if not a message's size: */
enum { SOCKET_NOTHING = -1, SOCKET_OPENED = -2, SOCKET_CLOSED = -3 };
int IMPORT(socket_open)(const char *relative_url);
int IMPORT(socket_receive)(int socket, uint8_t *buffer, size_t size);
void IMPORT(socket_send)(int socket, const uint8_t *message, size_t size);
size_t IMPORT(socket_backlog)(int socket);
int IMPORT(socket_close_code)(int socket);
void IMPORT(socket_close)(int socket, int code);

/* Storage, of texts. Reading gives a copy to free(), or NULL. */
char *IMPORT(storage_read)(const char *path);
bool IMPORT(storage_write)(const char *path, const uint8_t *text, size_t size);
bool IMPORT(storage_lock)(const char *path);

/* Dialogs. The page ends the first two with browser_close_dialog(). */
void IMPORT(show_menu)(void);
void IMPORT(ask_password)(const char *title, const char *help);
void IMPORT(show_notice)(const char *title, const char *sentence);
void IMPORT(show_failure)(const char *title, const char *sentence);

void IMPORT(rumble)(int heavy_percent, int light_percent, uint32_t ms);

/* main.c. An empty text leaves the choice to the server. A `replay` is a run's id. */
void EXPORT(start)(double now, const char *server, const char *name, const char *room,
                   const char *mode, const char *level, bool spectate, const char *replay);
/* Plays on, and gives the picture as red, green, blue and alpha. */
const uint8_t *EXPORT(step)(double now);
/* These two give JSON that lasts until the next of them. The sidebar is NULL if it is as before. */
const char *EXPORT(sidebar)(void);
const char *EXPORT(status)(void);
const char *EXPORT(glyph)(int byte);
const char *EXPORT(settings)(void);
/* Takes all of them, as JSON. Gives "", or why nothing has changed. */
const char *EXPORT(change_settings)(const char *json);

/* gestures.c. Each takes a Device. */
bool EXPORT(is_flying)(void);
void EXPORT(steer)(Device device, bool up, bool down, bool left, bool right);
void EXPORT(act)(Device device);
void EXPORT(hold)(Device device);
void EXPORT(signal)(Device device, Signal signal);
void EXPORT(shift)(Device device);
void EXPORT(pause)(Device device);
void EXPORT(turn)(Device device, float steps);
void EXPORT(swipe)(Device device, float steps);
/* By the game's pixels. */
void EXPORT(drag)(Device device, float pixels);
void EXPORT(point)(Device device, int x, int y);
void EXPORT(tap)(Device device, int x, int y);
void EXPORT(tilt)(Device device, int x, int y);
void EXPORT(release_all)(Device device);

/* outputs.c. Gives `count` samples, up to SAMPLES_MAX, which last until the next call. */
enum { SAMPLES_MAX = 8192 };
const int16_t *EXPORT(render_sound)(int count);

/* dialogs.c. `answer` is a password, or "". */
void EXPORT(close_dialog)(const char *answer);
/* From the menu. */
void EXPORT(leave)(void);
/* One of the status's `actions`. */
void EXPORT(command)(uint32_t command_kind, const char *player);

/* replay.c */
void EXPORT(replay_toggle)(void);
void EXPORT(replay_seek)(uint32_t tick);
void EXPORT(replay_set_speed)(int speed);
