/* verify.c: plays a replay's journal again, and says whether it gives the replay's score. */
#include "proto/replay_file.h"
#include "server/rooms/replay.h"
#include "shared/log.h"
#include "shared/memory.h"
#include "shared/options.h"
#include "tools/commands/subcommands.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const Usage usage = {
    .program = "crownfire-tool verify",
    .operands = "REPLAY",
    .summary =
        "Plays a replay's journal again. Prints one JSON line with the score that it gives,\n"
        "or fails with the first tick at which it differs from what the server recorded.",
    .operands_min = 1,
    .operands_max = 1,
};

/* NULL, or what is wrong. Either way, free() the data. */
static const char *read_file(const char *path, Bytes *bytes)
{
    FILE *file = fopen(path, "rb");
    const char *problem = NULL;
    struct stat status;

    if (file == NULL) {
        return strerror(errno);
    }
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) {
        problem = "This is not a file.";
    } else if (status.st_size > REPLAY_BYTES_MAX) {
        problem = "This is larger than a replay's limit of 1 GiB.";
    } else {
        uint8_t *data = allocate((size_t)status.st_size, 1);
        *bytes = (Bytes){data, fread(data, 1, (size_t)status.st_size, file)};
        problem = ferror(file) ? strerror(errno) : NULL;
    }
    (void)fclose(file);
    return problem;
}

static const char *verify(const ReplayFile *file)
{
    Verdict verdict = replay_verify(file->content, file->journal);
    const Standing *standing = &verdict.standing;

    if (verdict.kind == VERDICT_OTHER_RULES) {
        return "It was played by other rules. Only a release with those can check it, though any"
               " can show it.";
    }
    if (verdict.kind == VERDICT_DAMAGED) {
        return "Its journal or its content is damaged.";
    }
    if (verdict.kind == VERDICT_DIFFERS) {
        printf("{\"verified\":false,\"tick\":%" PRIu32 "}\n", standing->ticks);
        return "Its journal does not give what the server recorded.";
    }
    bool agrees = standing->score == file->score && standing->wave == file->wave;
    printf("{\"verified\":%s,\"score\":%" PRIu64 ",\"wave\":%" PRIu64 ",\"ticks\":%" PRIu32
           ",\"crew_size\":%d}\n",
           agrees ? "true" : "false", standing->score, standing->wave, standing->ticks,
           standing->crew_size);
    return agrees ? NULL : "It claims another result than its journal gives.";
}

int command_verify(int argc, char **argv)
{
    const char *path = options_parse(&usage, argc, argv, NULL).operands[0];
    Bytes bytes = {0};
    ReplayFile file;
    const char *problem = read_file(path, &bytes);

    if (problem == NULL) {
        problem = replay_file_read(bytes, &file);
    }
    if (problem == NULL) {
        problem = verify(&file);
    }
    if (problem != NULL) {
        log_line(LOG_ERROR, "%s: %s", path, problem);
    }
    free((void *)bytes.data);
    return problem == NULL ? EXIT_SUCCESS : EXIT_FAILURE;
}
