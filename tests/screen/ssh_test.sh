#!/usr/bin/env bash
# The viewer through a real ssh, and an sshd of the test's own on the loopback address.
. "$(dirname "$0")/../support/lib.sh"
. "$ROOT/tests/support/link.sh"

write_configs() {
    cat >sshd_config <<EOF
ListenAddress 127.0.0.1:$1
HostKey "$PWD/host_key"
AuthorizedKeysFile "$PWD/user_key.pub"
AuthenticationMethods publickey
PermitRootLogin prohibit-password
PermitUserRC no
DisableForwarding yes
StrictModes no
UsePAM no
PidFile none
EOF
    cat >ssh_config <<EOF
HostName 127.0.0.1
Port $1
IdentityFile "$PWD/user_key"
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile "$PWD/known_hosts"
GlobalKnownHostsFile /dev/null
StrictHostKeyChecking yes
BatchMode yes
EOF
    echo "[127.0.0.1]:$1 $(<host_key.pub)" >known_hosts
}

# Fails if sshd ends, as it does when the port is taken.
listen_on() {
    write_configs "$1"
    : >sshd_log
    "$sshd" -D -e -f "$PWD/sshd_config" 2>sshd_log &
    server=$!
    until grep -q 'Server listening' sshd_log; do
        kill -0 "$server" 2>/dev/null || return 1
        sleep 0.02
    done
    trap 'kill "$server"' EXIT
}

start_sshd() {
    need_command ssh
    sshd=$(PATH=$PATH:/usr/sbin command -v sshd) || skip "needs sshd"
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    # As root it wants this empty folder, which Debian makes only when the system's sshd starts.
    [[ $EUID != 0 ]] || mkdir -p /run/sshd || skip "cannot make /run/sshd"
    local _
    for _ in {1..10}; do
        listen_on $((20000 + RANDOM % 10000)) && return
    done
    fail "sshd did not start:" "$(<sshd_log)"
}

test_keys_and_frames_cross_ssh_without_a_backlog() {
    start_sshd
    if ! ssh -F ssh_config here true; then
        ! grep -Eq 'account is locked|shell .* does not exist' sshd_log || skip "this user cannot log in"
        fail "cannot log in:" "$(<sshd_log)"
    fi
    halo_trace 32 200
    slow_link --pid pid lljl l '' w "$HELD_KEY" wwq -- ssh -F ssh_config -t here \
        "cd '$PWD' && LC_ALL=C.UTF-8 sh -c 'echo \$\$ >pid && exec \"\$@\"' sh" \
        "'$BUILD/bin/tviewer' --no-config halo-32.slog2" \
        '&& stty -icanon min 0 time 8 && cat >left' >counts
    assert_small_moves_in 2
    assert_counts 3 '(bytes == 0)'
    assert_counts 4 '(largest > 1000 && largest < 16000)'
    assert_no_backlog 4 5
    assert_equal "$(od -An -c left)" ''
}

run_tests "$@"
