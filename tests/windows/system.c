/* The Win32 back end. Like most programs, this one does not have UTF-8 as its code page. */
#include "base/os_files.h"
#include "base/os_limits.h"
#include "support/temporary_files.h"
#include "support/testing.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <windows.h>

static void paths_are_utf8_and_may_be_long(void **state)
{
    assert_int_equal(_chdir(*state), 0);
    char path[600] = "M\xc3\xbchle \xe4\xb9\x9d/";
    memset(path + strlen(path), 'a', 250);
    morris_rules *rules = load_rules("achi", nullptr);
    assert_ok(morris_solve(rules, path, nullptr, nullptr, nullptr));
    assert_true(GetFileAttributesW(L"M\u00fchle \u4e5d") != INVALID_FILE_ATTRIBUTES);

    morris_tables *tables = nullptr;
    assert_ok(morris_tables_open(rules, path, nullptr, &tables, nullptr));
    morris_tables_free(tables);
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_open(rules, strcat(path, "/hands-4-4-men-0-0.mtb"), &reader, nullptr));
    morris_reader_free(reader);
    morris_rules_free(rules);

    /* The teardown uses the narrow API, which can name neither directory. */
    wchar_t wide_path[600];
    *strrchr(path, '/') = '\0';
    assert_true(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide_path, 600));
    assert_true(MoveFileW(wide_path, L"tables") && RemoveDirectoryW(L"M\u00fchle \u4e5d"));
    assert_int_equal(_chdir(".."), 0);
}

static void a_locked_directory_rejects_a_solve(void **state)
{
    morris_rules *rules = load_rules("achi", nullptr);
    mrs_file directory = MRS_NO_FILE;
    assert_int_equal(mrs_open_directory(*state, &directory), 0);
    assert_true(mrs_lock_directory(directory));
    assert_int_equal(morris_solve(rules, *state, nullptr, nullptr, nullptr), MORRIS_E_IO);
    mrs_close_file(directory);
    assert_ok(morris_solve(rules, *state, nullptr, nullptr, nullptr));
    morris_rules_free(rules);
}

static void *close_after_delay(void *file)
{
    Sleep(50);
    mrs_close_file((mrs_file)file);
    return nullptr;
}

static void a_rename_waits_for_a_reader_of_its_target(void **state)
{
    mrs_file directory = MRS_NO_FILE, old_file = MRS_NO_FILE, new_file = MRS_NO_FILE;
    assert_int_equal(mrs_open_directory(*state, &directory), 0);
    assert_int_equal(mrs_create_file(directory, "target", &old_file), 0);
    assert_int_equal(mrs_create_file(directory, "source", &new_file), 0);
    assert_int_equal(mrs_write_file(new_file, 2, "new", 3), 0);
    assert_int_equal(mrs_sync_file(new_file), 0);
    assert_int_equal(mrs_close_file(new_file), 0);

    pthread_t thread;
    assert_int_equal(pthread_create(&thread, nullptr, close_after_delay, (void *)old_file), 0);
    assert_int_equal(mrs_rename_file(directory, "source", "target"), 0);
    pthread_join(thread, nullptr);

    uint64_t size = 0;
    char bytes[4];
    assert_int_equal(mrs_open_file(directory, "target", &new_file, &size), 0);
    assert_int_equal(size, 5);
    assert_int_equal(mrs_read_file(new_file, 2, bytes, 4), EIO);
    assert_memory_equal(bytes, "new", 3);
    mrs_close_file(new_file);
    mrs_close_file(directory);
}

static void the_limits_are_those_of_the_system(void **)
{
    ULONGLONG installed_kib = 0;
    assert_true(GetPhysicallyInstalledSystemMemory(&installed_kib));
    assert_in_range(mrs_read_resource_limits("").memory_bytes >> 10, installed_kib / 2,
                    installed_kib + 1);
    DWORD_PTR process_mask = 0, system_mask = 0;
    assert_true(GetProcessAffinityMask(GetCurrentProcess(), &process_mask, &system_mask));
    assert_true(SetProcessAffinityMask(GetCurrentProcess(), process_mask & -process_mask));
    assert_int_equal(mrs_read_resource_limits("").processor_count, 1);
}

int main(void)
{
#define TEST_IN_DIRECTORY(test) \
    cmocka_unit_test_setup_teardown(test, set_up_temporary_directory, tear_down_temporary_directory)
    const struct CMUnitTest tests[] = {
        TEST_IN_DIRECTORY(paths_are_utf8_and_may_be_long),
        TEST_IN_DIRECTORY(a_locked_directory_rejects_a_solve),
        TEST_IN_DIRECTORY(a_rename_waits_for_a_reader_of_its_target),
        cmocka_unit_test(the_limits_are_those_of_the_system),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
