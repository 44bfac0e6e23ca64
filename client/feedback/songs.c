#include "client/feedback/songs.h"

#include <stddef.h>

/* clang-format off */
/*                               bass                arpeggio            drums               fill */
static const Groove drifting  = {"1-------5-----1-", "1.5.8.5.3.5.8.5.", "K.......h.....h.", "K.......h...S.S."};
static const Groove strolling = {"1--.1-5.1--.8-5-", "1.5.8.5.3.5.8.5.", "K...h..KS...h.h.", "K...h..KS.S.S.SS"};
static const Groove driving   = {"1-1-8-1-1-1-8-5-", "..3...5...3...8.", "K.h.S.h.K.K.S.h.", "K.h.S.h.K.S.SSSS"};
static const Groove soaring   = {"1-.11-8-1-.15-8-", "1358135813581358", "K.hKS.h.K.hKS.o.", "K.hKS.h.S.SSK.SS"};
static const Groove dancing   = {"1.8-1.8-1.8-1.8-", "8..5..3.8..5..3.", "K.o.S.o.K.o.S.o.", "K.o.S.o.K.SKS.SS"};
static const Groove stalking  = {"1-.1-.1-1-.1-.5-", "....8.5.....8.3.", "K..K..h.S..h..h.", "K..K..h.S..S.SSS"};
static const Groove marching  = {"1--.5--.1--.5-8-", "..35..35..35..58", "K.hhS.h.K.hhS.hS", "K.SSS.S.K.SSSSSS"};
static const Groove charging  = {"1.111.118.111.51", "8531853185318531", "K.hKS.hKK.hKS.hS", "KSSKSSKSK.SSSSSS"};

const Song songs[SONG_COUNT] = {
    [SONG_TITLE] = {104, 50, "ABACDB", {
        {&drifting, "Dm Bb F C Dm Bb C C",
         "D5:6 A4:2 D5:4 E5 | F5:6 E5:2 D5:8 | C5:6 A4:2 C5:4 F5 | E5:12 r:4 |"
         "D5:6 A4:2 D5:4 E5 | F5:6 G5:2 A5:4 F5 | G5:6 F5:2 E5:4 C5 | E5:12 r:4 |"},
        {&strolling, "Bb C Am Dm Gm Bb A A",
         "F5:4 Bb5:6 A5:2 G5 F5 | G5:6 E5:2 C5:8 | E5:4 A5:6 G5:2 F5 E5 | F5:6 E5:2 D5:8 |"
         "D5:4 G5:6 F5:2 E5 D5 | F5:6 D5:2 Bb4:4 D5 | E5:6 D5:2 C#5:4 E5 | A4:12 r:4 |"},
        {&strolling, "F C Gm Dm Bb F Gm A",
         "r:4 A4:2 C5 F5:4 A5 | G5:8 E5:4 C5 | r:4 G4:2 Bb4 D5:4 G5 | F5:8 D5:4 A4 |"
         "Bb4:6 C5:2 D5:4 F5 | A5:6 G5:2 F5:4 C5 | D5:4 E5:2 F5 G5:4 Bb5 | A5:8 E5:4 C#5 |"},
        {&drifting, "Dm Dm Bb Bb Gm Gm A A", NULL},
    }},
    [SONG_ENDLESS] = {144, 25, "ABACDBEC", {
        {&driving, "Am Am F G Am Am F E",
         "A4:3 C5 E5:2 A5:4 G5:2 E5 | G5:3 E5 D5:2 E5:6 r:2 | F5:3 E5 C5:2 A4:4 C5:2 F5 | D5:3 B4 G4:2 B4:4 D5 |"
         "A4:3 C5 E5:2 A5:4 G5:2 A5 | C6:3 B5 G5:2 A5:6 r:2 | A5:3 G5 F5:2 C5:4 D5:2 F5 | E5:8 G#4:4 B4 |"},
        {&soaring, "F G C Am F G Am Am",
         "A5:6 G5:2 F5:4 C5 | D5:4 G5 B5:6 A5:2 | G5:6 E5:2 C5:4 E5:2 G5 | A5:12 r:2 G5 |"
         "A5:6 G5:2 F5:4 A5 | B5:4 G5 D6:6 B5:2 | C6:4 B5:2 G5 A5:8 | r:8 E5:2 D5 C5 B4 |"},
        {&driving, "Dm Am Dm Am Bb F E E",
         "r:2 D5 F5 D5 A5:4 F5 | r:2 C5 E5 C5 A5:4 E5 | r:2 D5 F5 D5 A5 G5 F5 D5 | E5:6 C5:2 A4:8 |"
         "r:2 D5 F5 D5 Bb5:4 F5 | r:2 C5 F5 C5 A5:4 F5 | G#5:3 E5 B4:2 G#5:3 E5 B4:2 | B5:8 r |"},
        {&stalking, "Am Am C C F F G G", NULL},
        {&strolling, "C G Am Em F C Dm E",
         "E5:12 G5:4 | D5:12 B4:4 | C5:8 E5:4 A5 | G5:12 r:4 |"
         "A5:8 F5:4 A5 | G5:8 E5:4 C5 | D5:4 F5 A5 F5 | E5:12 r:4 |"},
    }},
    [SONG_RHYTHM] = {128, 33, "ABCBDACB", {
        {&dancing, "Gm Gm Eb F Gm Gm Eb D",
         "G4:2 r:1 G4 r:2 Bb4 D5:3 C5 Bb4:2 | D5:2 r:1 D5 r:2 F5 G5:4 r | G5:3 F5 Eb5:2 Bb4:4 Eb5 | F5:3 Eb5 D5:2 C5:4 A4 |"
         "G4:2 r:1 G4 r:2 Bb4 D5:3 C5 Bb4:2 | D5:2 r:1 D5 r:2 F5 G5:4 Bb5 | Bb5:3 G5 Eb5:2 G5:4 Bb5 | A5:6 F#5:2 D5:4 r |"},
        {&dancing, "Eb Bb F Gm Eb Bb F F",
         "G5:3 G5 G5:2 Bb5:4 G5 | F5:3 F5 F5:2 D5:4 Bb4 | C5:3 C5 F5:2 A5:4 F5 | G5:6 D5:2 Bb4:4 r |"
         "G5:3 G5 G5:2 Bb5:4 C6 | D6:3 C6 Bb5:2 F5:4 D5 | C5:3 F5 A5:2 C6:4 A5 | F5:12 r:4 |"},
        {&soaring, "Cm Cm Gm Gm Eb F D D",
         "r:2 C5 Eb5 G5 r Eb5 G5:4 | F5:2 Eb5 D5 C5:6 r:4 | r:2 Bb4 D5 G5 r D5 G5:4 | F5:2 D5 C5 Bb4:6 r:4 |"
         "Eb5:6 G5 Bb5:4 | F5:6 A5 C6:4 | D6:6 A5 F#5:4 | D5:2 r D5 r F#5 r A5 r |"},
        {&dancing, "Gm Gm Bb Bb Cm Cm D D", NULL},
    }},
    [SONG_SURVIVAL] = {132, 18, "ABDACBC", {
        {&stalking, "Em Em F Em Em Em C B",
         "E4:3 G4 B4:2 r:4 B4:2 C5 | B4:6 G4:2 E4:4 r | F4:3 A4 C5:2 r:4 C5:2 A4 | B4:12 r:4 |"
         "E5:3 B4 G4:2 r:4 E5:2 F#5 | G5:6 F#5:2 E5:4 B4 | C5:3 E5 G5:2 E5:4 C5 | D#5:8 B4:4 r |"},
        {&driving, "Am Em Am B C Am B B",
         "A4:2 A4 C5 E5 A5:6 G5:2 | G5:4 E5 B4:8 | A4:2 A4 C5 E5 A5:4 C6 | B5:6 F#5:2 D#5:8 |"
         "E5:3 G5 E5:2 C5:4 G5 | E5:3 A5 E5:2 C5:4 A4 | B4:4 D#5 F#5 A5 | B5:8 r |"},
        {&charging, "Em D C D Em G F B",
         "E5:8 G5:4 E5 | F#5:8 D5:4 A4 | G4:4 C5 E5 G5 | F#5:12 r:4 |"
         "B5:8 G5:4 E5 | D5:8 G5:4 B5 | A5:6 F5 C5:4 | B4:6 D#5 F#5:4 |"},
        {&stalking, "Em Em F F Em Em B B", NULL},
    }},
    [SONG_CAMPAIGN] = {136, 40, "ABACDBC", {
        {&marching, "D D C G D D Bb C",
         "D5:4 A4:3 D5:1 F#5:4 A5 | G5:2 F#5 E5 F#5 D5:8 | E5:4 C5:3 E5:1 G5:6 E5:2 | D5:6 B4:2 G4:8 |"
         "D5:4 A4:3 D5:1 F#5:4 A5 | B5:2 A5 G5 A5 F#5:8 | F5:6 D5:2 F5:4 Bb5 | G5:6 E5:2 G5:4 C6 |"},
        {&soaring, "G A F#m Bm G A D D",
         "B5:8 A5:4 G5 | A5:6 E5:2 C#5:4 E5 | A5:8 F#5:4 C#5 | D5:6 F#5:2 B5:8 |"
         "B5:4 D6 B5 G5 | E5:4 A5 C#6:6 A5:2 | D6:12 A5:4 | F#5:8 r |"},
        {&driving, "Bm G D A Bm G Em A",
         "B4:3 B4:1 D5:2 F#5:6 E5:2 D5 | B4:6 D5:2 G5:8 | A4:3 A4:1 D5:2 F#5:6 G5:2 F#5 | E5:12 r:4 |"
         "B4:3 B4:1 D5:2 F#5:6 A5:2 F#5 | G5:6 A5:2 B5:8 | G5:4 E5 B4 E5 | C#5:4 E5 A5 r |"},
        {&strolling, "Bm Bm G G Em Em A A", NULL},
    }},
    [SONG_CLASSIC] = {120, 50, "ABACB", {
        {&strolling, "C Am F G C Am G C",
         "C5:2 E5 G5 E5 C6:4 G5 | A5:2 G5 E5 C5 E5:8 | F5:2 A5 F5 C5 A4:4 C5 | D5:2 E5 D5 B4 G4:8 |"
         "C5:2 E5 G5 E5 C6:4 G5 | A5:2 B5 C6 A5 E5:8 | D5:2 G5 B5 G5 D5:4 B4 | C5:8 r |"},
        {&marching, "F F C C Dm Dm G G",
         "A5:4 r:2 A5 G5 F5 C5:4 | F5:6 G5:2 A5:8 | G5:4 r:2 G5 F5 E5 C5:4 | E5:6 F5:2 G5:8 |"
         "F5:4 r:2 F5 E5 D5 A4:4 | D5:6 E5:2 F5:4 A5 | G5:4 D5 B4 D5 | G5:8 r |"},
        {&drifting, "Am Em F C Am Em Dm G",
         "E5:8 C5:4 A4 | B4:12 G4:4 | A4:8 C5:4 F5 | E5:12 r:4 |"
         "A5:8 E5:4 C5 | G5:12 E5:4 | F5:8 D5:4 A4 | B4:8 D5:4 r |"},
    }},
    [SONG_BOSS] = {168, 25, "ABACDBC", {
        {&charging, "Cm Cm Db Cm Cm Cm Ab G",
         "C5:2 C5 r C5 Eb5:3 C5 G5:2 | F#5:2 G5:6 Eb5:4 C5 | Db5:2 Db5 r Db5 F5:3 Db5 Ab5:2 | G5:12 r:4 |"
         "C5:2 C5 r C5 Eb5:3 G5 C6:2 | B5:2 C6:6 G5:4 Eb5 | Ab5:3 Eb5 C5:2 Ab5:3 Eb5 C5:2 | B4:4 D5 G5 B5 |"},
        {&soaring, "Fm Cm Fm G Ab Bb G G",
         "Ab5:6 G5:2 F5:4 C5 | G5:6 F5:2 Eb5:4 C5 | F5:2 G5 Ab5:4 C6 Ab5 | B5:8 G5 |"
         "C6:6 Ab5 Eb5:4 | D6:6 Bb5 F5:4 | G5:2 Ab5 G5 F5 D5 Eb5 D5 B4 | G4:8 r |"},
        {&driving, "Cm Eb Fm Db Cm Eb Db G",
         "G5:12 Eb5:4 | Bb5:12 G5:4 | Ab5:8 F5:4 C5 | Db5:4 F5 Ab5:8 |"
         "G5:12 C6:4 | Bb5:8 G5:4 Eb5 | F5:4 Ab5 F5 Db5 | D5:8 B4 |"},
        {&charging, "Cm Cm Db Db Cm Cm G G", NULL},
    }},
};
/* clang-format on */
