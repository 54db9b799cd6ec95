/* How commands speak and end. Each case is a child process, whose standard error is kept. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/command.h"
#include "common/memory.h"
#include "tests/support/unit.h"

static void assert_ends(int (*command)(void), int exit_status, const char *message)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        exit(command());
    }
    close(ends[1]);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    char said[256] = {0};
    assert_true(read(ends[0], said, sizeof said - 1) >= 0);
    close(ends[0]);
    assert_string_equal(said, message);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), exit_status);
}

static int report_odd_name(void)
{
    command_report("%s: bad", "a\n\x1b[2J");
    return command_finish(EXIT_USAGE);
}

TEST(a_report_is_one_safe_line_after_the_command_s_name)
{
    assert_ends(report_odd_name, EXIT_USAGE, "command_test: a\\x0a\\x1b[2J: bad\n");
}

static int write_to_full_disk(void)
{
    if (!freopen("/dev/full", "w", stdout))
        abort();
    command_print_version();
    return command_finish(EXIT_OK);
}

TEST(output_that_is_lost_is_a_failure)
{
    assert_ends(write_to_full_disk, EXIT_FAILED,
                "command_test: cannot write the output: No space left on device\n");
}

static int write_to_closed_pipe(void)
{
    int ends[2];
    if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDOUT_FILENO) < 0)
        abort();
    signal(SIGPIPE, SIG_IGN);
    command_print_version();
    return command_finish(EXIT_OK);
}

TEST(a_reader_that_has_seen_enough_is_no_failure)
{
    assert_ends(write_to_closed_pipe, EXIT_OK, "");
}

static void restore_terminal(void)
{
    fputs("restored\n", stderr);
}

static int allocate_too_much(void)
{
    before_out_of_memory(restore_terminal);
    free(must_allocate(SIZE_MAX / 2, 4));
    return EXIT_OK;
}

TEST(running_out_of_memory_calls_the_handler_and_then_says_so)
{
    assert_ends(allocate_too_much, EXIT_FAILED,
                "restored\ncommand_test: out of memory; check the limit that ulimit -v shows\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_is_one_safe_line_after_the_command_s_name),
        cmocka_unit_test(output_that_is_lost_is_a_failure),
        cmocka_unit_test(a_reader_that_has_seen_enough_is_no_failure),
        cmocka_unit_test(running_out_of_memory_calls_the_handler_and_then_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
