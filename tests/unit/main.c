#include "unit.h"

static TCase *all_tests(void)
{
    static TCase *tests;
    if (!tests)
        tests = tcase_create("units");
    return tests;
}

void unit_register(const TTest *test)
{
    tcase_add_test(all_tests(), test);
}

int main(void)
{
    Suite *suite = suite_create("opextract");
    tcase_set_timeout(all_tests(), 0);
    suite_add_tcase(suite, all_tests());
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
