/* UNIT_TEST(name) { ... } defines a check test and adds it to the suite. */
#pragma once

#include <check.h>

void unit_register(const TTest *test);

#define UNIT_TEST(name)                                                                            \
    static void name##_body(void);                                                                 \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        unit_register(name);                                                                       \
    }                                                                                              \
    static void name##_body(void)

/* Compares a newly allocated string, and frees it. */
#define assert_new_string(actual, expected)                                                        \
    do {                                                                                           \
        g_autofree char *actual_string = (actual);                                                 \
        ck_assert_str_eq(actual_string, expected);                                                 \
    } while (0)
