# Reads the output of one test file for tests/run, which sets file, status, trouble and totals.

/^1\.\.[0-9]+$/ { planned += substr($0, 4); next }

# cmocka's skips carry no reason, so skip_because prints one beforehand.
/^# skipping: / { reason = substr($0, 13); next }
/^(not )?ok [0-9]+ # SKIP / { skipped++; print "SKIP " file ": " $NF ": " reason; next }

/^ok [0-9]+ - .* # SKIP / {
    skipped++
    sub(/^ok [0-9]+ - /, "")
    sub(/ # SKIP /, ": ")
    print "SKIP " file ": " $0
    next
}
/^ok [0-9]+/ { passed++; next }
/^not ok [0-9]+/ { failed++; sub(/^not ok [0-9]+( - )?/, ""); shown = shown "FAIL " file ": " $0 "\n"; next }
/^# (not )?ok - / { next }
{ sub(/^# /, ""); shown = shown "    " $0 "\n" }

END {
    ran = passed + failed + skipped
    if (trouble == "" && status != 0 && (failed == 0 || ran != planned))
        trouble = "ended with status " status " after " ran " of " (planned + 0) " tests"
    else if (trouble == "" && ran == 0)
        trouble = "holds no tests"
    else if (trouble == "" && ran != planned)
        trouble = "ran " ran " of " (planned + 0) " tests"
    if (trouble != "") {
        failed++
        print "FAIL " file ": " trouble
    }
    if (failed > 0)
        printf "%s", shown
    print passed + 0, failed + 0, skipped + 0 >>totals
}
