#include "server/net/block_pool.h"
#include "tests/support/test.h"

#include <string.h>

enum { BLOCK_COUNT = 20000, SIZE_MAX_BYTES = 256, ROUNDS = 3 };

static size_t size_of(int block, int round)
{
    return 1 + (size_t)(block * 7 + round * 101) % SIZE_MAX_BYTES;
}

/* More blocks than are kept spare, and each round asks for other sizes than the last gave back. */
static void blocks_of_any_size_never_overlap(void **state)
{
    static uint8_t *blocks[BLOCK_COUNT];
    uint8_t expected[SIZE_MAX_BYTES];

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < BLOCK_COUNT; i++) {
            blocks[i] = block_pool_take(size_of(i, round));
            memset(blocks[i], i % 251, size_of(i, round));
        }
        for (int i = 0; i < BLOCK_COUNT; i++) {
            memset(expected, i % 251, sizeof expected);
            assert_memory_equal(blocks[i], expected, size_of(i, round));
            block_pool_give(blocks[i]);
        }
    }
}

static void a_small_block_serves_again_and_a_large_one_is_not_kept(void **state)
{
    void *small = block_pool_take(1), *large = block_pool_take(4096);

    (void)state;
    block_pool_give(small);
    block_pool_give(large);
    block_pool_give(NULL);

    void *next = block_pool_take(48);
    assert_ptr_equal(next, small);
    block_pool_give(next);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_of_any_size_never_overlap),
        cmocka_unit_test(a_small_block_serves_again_and_a_large_one_is_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
