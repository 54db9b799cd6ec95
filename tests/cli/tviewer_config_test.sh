#!/usr/bin/env bash
# The config file: reading it at the start, and :save.
. "$(dirname "$0")/../support/lib.sh"

demo() {
    tviewer "$DEMO_TRACE" "$@"
}

config_path() {
    echo "$XDG_CONFIG_HOME/tviewer/config"
}

# configure TEXT, with escapes such as \r
configure() {
    mkdir -p "$XDG_CONFIG_HOME/tviewer"
    printf '%b' "$1" >"$(config_path)"
}

test_it_is_read_as_people_write_it() {
    configure '\xef\xbb\xbf# mine\r\n\r\n  SET Ascii = Yes  # for putty\r\n:Hide waitall\r\ncolor compute #ff8000'
    assert_succeeds demo --color
    assert_equal "$stdout" \
        "$(demo --no-config --color --ascii --hide waitall -c 'color compute #ff8000')"
    [[ $stdout != "$(demo --no-config --color)" ]]
}

test_a_bad_line_is_named_and_the_others_run() {
    configure 'set lines dots\nfrobnicate\n\nquit\ncolor waitall nocolour\nranks 2-3\n'
    run demo
    assert_equal "$status" 0
    assert_equal "$stdout" "$(demo --no-config --ranks 2-3)"
    assert_equal "$(cut -d' ' -f1-3 stderr)" "$(printf "tviewer: warning: $(config_path):%d:\n" 1 2 4 5)"
}

test_lines_for_another_trace_are_no_error() {
    configure 'color solver red\nrename "my phase" x\nhide nothing*\nranks 900-999\nrank 99\nmap thread\n70s..80s\n'
    assert_succeeds demo
    assert_equal "$stdout" "$(demo --no-config)"
}

test_what_is_no_text_is_passed_over() {
    configure 'ranks 2\n\0\xff'
    run demo
    assert_matches "$status $stderr" '^0 tviewer: warning: .*config: not a text'
    assert_fails 'config: not a text' demo --no-config -c save
    rm "$(config_path)" && mkfifo "$(config_path)"
    run demo
    assert_matches "$status $stderr" '^0 tviewer: warning: .*config: not a plain file'
}

test_options_win() {
    configure 'set colors 16\nranks 0-3\n2ms..3ms\nmap 1\n'
    local options=(--color=never --ranks 8-9 --time 5ms..9ms --map 0)
    assert_equal "$(demo "${options[@]}")" "$(demo --no-config "${options[@]}")"
    assert_equal "$(demo --ranks 2-9 --color=never)" \
        "$(demo --no-config --ranks 2-9 -c 2ms..3ms --map 1)"
}

test_reports_do_not_change_with_it() {
    configure 'ranks 0-3\nrename compute work\nhide waitall\nfrobnicate\n'
    assert_succeeds demo --report stats
    assert_equal "$stdout" "$(demo --no-config --report stats)"
    assert_equal "$(demo --chrome -)" "$(demo --no-config --chrome -)"
}

test_what_is_saved_comes_back() {
    local changes=(-c 'set lines box' -c 'set pan-step 0.5' -c message-mode -c cells -c sidebar)
    assert_succeeds demo --size 120x30 --light "${changes[@]}" -c save
    assert_equal "$(grep -v '^#' "$(config_path)")" 'set light on
set lines box
set messages selected
set cells dominant
set sidebar on
set pan-step 50%'
    assert_equal "$(demo --size 120x30)" "$stdout"
}

test_saving_keeps_the_users_own_lines() {
    configure '# mine\r\n:Set LINES=box # no braille here\r\nset ascii\r\nset light YES\r\nhide test*'
    assert_succeeds demo -c 'set lines braille' -c 'set ascii off' -c 'set zoom-step 3' -c save -c save
    assert_same_file "$(config_path)" <(printf '%s\r\n' '# mine' \
        ':Set LINES=braille # no braille here' 'set ascii off' 'set light YES' 'hide test*' 'set zoom-step 3')
}

test_a_failed_save_leaves_the_file() {
    configure "$(seq -f '# line %g' 1000)"
    cp "$(config_path)" before
    assert_fails 'config: cannot write' bash -c "ulimit -Sf 1; tviewer '$DEMO_TRACE' -c 'set light' -c save"
    assert_same_file "$(config_path)" before
    assert_equal "$(ls -A "$XDG_CONFIG_HOME/tviewer")" config
}

test_its_usual_place_is_under_home() {
    assert_succeeds env XDG_CONFIG_HOME= HOME="$PWD/home" tviewer "$DEMO_TRACE" --ascii -c save
    assert_contains "$(<home/.config/tviewer/config)" 'set ascii on'
    assert_fails 'nowhere to save' env -u XDG_CONFIG_HOME -u HOME tviewer "$DEMO_TRACE" -c save
}

test_settings_that_were_not_read_are_not_saved_over() {
    configure 'set light on\n'
    assert_fails 'would undo the saved settings' demo --no-config -c save
    assert_equal "$(<"$(config_path)")" 'set light on'
}

test_options_know_a_renamed_category_by_both_names() {
    configure 'rename MPI_Waitall W\n'
    assert_equal "$(demo --hide MPI_Waitall --category waitall 2>&1)" "$(demo --hide W)"
}

test_a_choice_may_be_shortened() {
    assert_equal "$(demo -c 'set cells dom')" "$(demo -c 'cells dominant')"
}

run_tests "$@"
