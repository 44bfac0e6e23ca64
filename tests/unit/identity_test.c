#include "proto/names.h"
#include "shared/numbers.h"
#include "tests/support/test.h"

TEST(a_proof_holds_only_for_its_own_challenge_and_key)
{
    Key seed = key_random();
    Challenge challenge = {PROTOCOL_ENCRYPTED, key_random()};
    Key other = key_random();
    Proof proof = proof_make(&seed, &challenge);

    assert_true(proof_holds(&proof, &challenge));
    assert_false(proof_holds(&proof, &(Challenge){PROTOCOL_ENCRYPTED, other}));
    assert_false(proof_holds(&proof, &(Challenge){PROTOCOL_PLAIN, challenge.value}));
    proof.key = public_key_of(&other);
    assert_false(proof_holds(&proof, &challenge));
    assert_false(proof_holds(&(Proof){0}, &challenge));
}

TEST(a_key_goes_to_text_and_back_and_other_text_is_refused)
{
    Key key = key_random();
    Key read = {0};
    char text[KEY_TEXT_SIZE];

    key_to_text(&key, text);
    assert_true(key_from_text(text, &read));
    assert_true(key_equal(&key, &read));
    assert_false(key_from_text(text + 2, &read));
    text[10] = 'g';
    assert_false(key_from_text(text, &read));
}

TEST(a_password_is_the_same_however_its_accents_are_typed_and_differs_by_room)
{
    Key composed = password_seed("caf\u00e9", "Den");
    Key decomposed = password_seed("cafe\u0301", "den");
    Key elsewhere = password_seed("caf\u00e9", "attic");

    assert_true(key_equal(&composed, &decomposed));
    assert_false(key_equal(&composed, &elsewhere));
}

TEST(names_are_composed_and_trimmed_before_they_are_counted)
{
    char name[NAME_BYTES_MAX + 1];

    assert_true(name_normalise("  123456789012345e\u0301 ", name));
    assert_string_equal(name, "123456789012345\u00e9");
    assert_true(name_normalise("一二三四五六七八九十一二三四五六", name));
}

TEST(a_name_that_is_long_broken_or_would_garble_its_line_is_refused)
{
    const char *const names[] = {
        "12345678901234567",
        "a\nb",
        "\x1b[31m",
        "\xff",
        "\xc3",
        "a\xe2\x80\xa8",
        "\xc2\x85",
        "\xe2\x80\xaeright\xe2\x80\xac",
    };
    char name[NAME_BYTES_MAX + 1];

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(name_normalise(names[i], name));
    }
}

TEST(a_name_needs_something_visible)
{
    const char *const blank[] = {" ",
                                 "\u00a0",
                                 "\u200b",
                                 "\u3164",
                                 "\u2800",
                                 "\u0301",
                                 "\u00ad",
                                 "\ufe0f",
                                 "\uffa0",
                                 "\U000e0041",
                                 " \u3000\u200d\u115f "};
    const char *const visible[] = {"", ".", "\u200bx", "\u0915\u094d", "\u2801", "\U0001f680"};
    char name[NAME_BYTES_MAX + 1];

    for (size_t i = 0; i < COUNT_OF(blank); i++) {
        assert_false(name_normalise(blank[i], name));
        assert_true(name_is_valid(blank[i])); /* as in a replay of 0.1.0 */
    }
    for (size_t i = 0; i < COUNT_OF(visible); i++) {
        assert_true(name_normalise(visible[i], name));
    }
}

TEST(names_that_look_alike_have_one_digest)
{
    const char *const alike[] = {"ANN", "\uff21nn", "A\u200bnn"};
    Key ann = name_digest("Ann");
    Key anna = name_digest("Anna");

    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        Key digest = name_digest(alike[i]);
        assert_true(key_equal(&digest, &ann));
    }
    assert_false(key_equal(&anna, &ann));
}

TEST(a_suffix_shortens_a_full_name_by_whole_characters)
{
    char name[NAME_BYTES_MAX + 1];

    name_with_suffix("一二三四五六七八九十一二三四五六", 12, name);
    assert_string_equal(name, "一二三四五六七八九十一二三 12");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proof_holds_only_for_its_own_challenge_and_key),
        cmocka_unit_test(a_key_goes_to_text_and_back_and_other_text_is_refused),
        cmocka_unit_test(a_password_is_the_same_however_its_accents_are_typed_and_differs_by_room),
        cmocka_unit_test(names_are_composed_and_trimmed_before_they_are_counted),
        cmocka_unit_test(a_name_that_is_long_broken_or_would_garble_its_line_is_refused),
        cmocka_unit_test(names_that_look_alike_have_one_digest),
        cmocka_unit_test(a_suffix_shortens_a_full_name_by_whole_characters),
        cmocka_unit_test(a_name_needs_something_visible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
