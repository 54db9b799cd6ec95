# shellcheck shell=bash
# What the etl2otf tests share: reading an archive with OTF's own tools, and comparing it with a
# simulated job's truth.json.
. "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"
. "$ROOT/tests/support/mpi.sh"

need_etl2otf() {
    need_mpi etl2otf
    need_command otfprint
    need_command jq
}

# small_job [OPTION...]: node0/job.etl and so on, and truth.json.
small_job() {
    need_etl2otf
    make_etl_job --steps 4 "$@" .
}

# records INDEX: otfprint's lines, without their numbers and commas.
records() {
    otfprint "$1" | sed -n 's/,//g; s/^(#[0-9]*)[[:space:]]*//p'
}

# tally INDEX: "RANK WHAT COUNT" for each function, and for sends and receives.
tally() {
    records "$1" | awk '
        $1 == "DefFunction:" { gsub(/"/, ""); name[$5] = $7 }
        $2 == "Enter:" { count[$6 - 1 " " name[$4]]++; depth[$6]++ }
        $2 == "Leave:" { depth[$6]-- }
        $2 == "SendMessage:" { count[$4 - 1 " sends"]++ }
        $2 == "ReceiveMessage:" { count[$4 - 1 " receives"]++ }
        END {
            for (key in count) print key, count[key]
            for (process in depth) if (depth[process]) print process - 1, "unbalanced"
        }' | sort
}

# true_tally all|outside: the same from truth.json; `outside` has nothing from within collectives.
true_tally() {
    jq -r --arg which "$1" '($which == "all") as $all | .ranks[] | .rank as $rank |
        (if $all then .calls else .calls_without_intra_collective end) + {
            sends: (.user_sends + .other_internal_sends + if $all then .collective_sends else 0 end),
            receives: (.user_recvs + .other_internal_recvs + if $all then .collective_recvs else 0 end)
        } | to_entries[] | select(.value > 0) | "\($rank) \(.key) \(.value)"' truth.json | sort
}

# unpaired INDEX: each sender, receiver, communicator and tag whose sends and receives differ.
unpaired() {
    records "$1" | awk '
        $2 == "SendMessage:" { balance[$4 " " $6 " " $8 " " $10]++ }
        $2 == "ReceiveMessage:" { balance[$6 " " $4 " " $8 " " $10]-- }
        END { for (key in balance) if (balance[key]) print key, balance[key] }'
}

# assert_true_archive INDEX all|outside
assert_true_archive() {
    assert_equal "$(tally "$1")" "$(true_tally "$2")"
    assert_equal "$(unpaired "$1")" ''
}

# gather: copies what was left on the nodes into all/.
gather() {
    rm -rf all
    mkdir all
    local node
    for node in node*/; do cp "$node"*_otf.* all; done
}

assert_no_output() {
    assert_equal "$(find . -name '*_otf*' -o -name '.etl2otf*')" ''
}
