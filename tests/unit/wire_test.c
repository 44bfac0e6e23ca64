#include "proto/replay_file.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

typedef struct Sample {
    bool flag;
    int ranged;
    uint64_t number;
    int64_t offset;
    char text[8];
    Bytes bytes;
} Sample;

static void wire_sample(Wire *wire, Sample *sample)
{
    sample->flag = wire_flag(wire, sample->flag);
    sample->ranged = wire_range(wire, sample->ranged, -5, 5);
    sample->number = wire_number(wire, sample->number);
    sample->offset = wire_signed(wire, sample->offset);
    wire_text(wire, sample->text, sizeof sample->text);
    sample->bytes = wire_bytes(wire, sample->bytes);
}

static const Sample extreme = {true,      -5,      UINT64_MAX,
                               INT64_MIN, "héllo", {(const uint8_t *)"\0ab", 3}};

static Wire written(Sample sample)
{
    Wire wire = wire_growing();
    wire_sample(&wire, &sample);
    return wire;
}

TEST(what_is_written_is_read_back)
{
    Wire out = written(extreme);
    Wire in = wire_reader(wire_written(&out));
    Sample read = {0};

    wire_sample(&in, &read);
    assert_false(in.failed);
    assert_true(read.flag && read.ranged == -5);
    assert_true(read.number == UINT64_MAX && read.offset == INT64_MIN);
    assert_string_equal(read.text, "héllo");
    assert_int_equal(read.bytes.size, 3);
    assert_memory_equal(read.bytes.data, "\0ab", 3);
    wire_free(&out);
}

TEST(a_message_cut_anywhere_fails)
{
    Wire out = written(extreme);

    for (size_t size = 0; size < wire_written(&out).size; size++) {
        Wire in = wire_reader((Bytes){out.out, size});
        wire_sample(&in, &(Sample){0});
        assert_true(in.failed);
    }
    wire_free(&out);
}

TEST(a_value_out_of_range_fails_either_way_and_reads_as_the_least)
{
    Wire out = written((Sample){.ranged = 6});
    Wire in = wire_reader((Bytes){(const uint8_t *)"\x0f", 1});

    assert_true(out.failed);
    assert_int_equal(wire_range(&in, 0, -5, 5), -5);
    assert_true(in.failed);
    wire_free(&out);
}

TEST(a_full_buffer_fails_and_is_not_overrun)
{
    uint8_t buffer[5] = {0};
    Wire wire = wire_writer(buffer, 4);
    Sample sample = extreme;

    wire_sample(&wire, &sample);
    assert_true(wire.failed);
    assert_int_equal(buffer[4], 0);
}

TEST(a_replay_file_says_what_is_wrong_with_it)
{
    Bytes bytes = replay_file_write(&(ReplayFile){"endless", .score = 7, .journal = extreme.bytes});
    ReplayFile file;

    assert_null(replay_file_read(bytes, &file));
    assert_int_equal(file.score, 7);
    assert_non_null(
        strstr(replay_file_read((Bytes){bytes.data, bytes.size - 1}, &file), "cut off"));
    assert_non_null(strstr(replay_file_read(extreme.bytes, &file), "not a Crownfire replay"));
    ((uint8_t *)bytes.data)[strlen("CROWNFIRE REPLAY")]++;
    assert_non_null(strstr(replay_file_read(bytes, &file), "newer"));
    free((void *)bytes.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_message_cut_anywhere_fails),
        cmocka_unit_test(a_value_out_of_range_fails_either_way_and_reads_as_the_least),
        cmocka_unit_test(a_full_buffer_fails_and_is_not_overrun),
        cmocka_unit_test(a_replay_file_says_what_is_wrong_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
