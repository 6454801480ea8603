#!/bin/bash
# Tries the archive in dist/ as a lab would: on a minimal Debian with no Python and no network, as an ordinary user.
#
#     sudo packaging/try_bundle.sh FOLDER
#
# FOLDER keeps that system for the next time, and gets the screenshots and reports. This needs a Debian host with
# debootstrap, strace, xdotool and xvfb.
set -euo pipefail

# All that docs/install.md says a lab's machine supplies.
SUPPLIED=libgl1,libegl1,libxcb1,fontconfig-config,fonts-dejavu-core
USER_ID=1000
MOST_BYTES=400000000

folder=$(realpath -m "${1:?Name a folder to work in}")
checkout=$(realpath "$(dirname "$0")/..")
root=$folder/root
home=$root/home/examiner
scans=SameHand/_internal/samehand_resources/self_test

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

make_root() {
    local release mirror
    # shellcheck disable=SC2016
    read -r release mirror < <(apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Label: Debian' | sort -u)
    debootstrap --variant=minbase --include=$SUPPLIED "$release" "$root" "$mirror" >"$folder/debootstrap.log"
    touch "$folder/made"
}

# Runs a shell command in the clean system's home folder, and records each socket that it opens.
in_lab() {
    strace --follow-forks --seccomp-bpf --trace=socket --signal=none --output-append-mode --output="$folder/sockets.log" \
        env -i HOME=/home/examiner PATH=/usr/bin:/bin LANG=C.UTF-8 DISPLAY="$DISPLAY" \
        "$(command -v chroot)" --userspec=$USER_ID:$USER_ID "$root" sh -ec "cd; $1"
}

wait_for() {
    for _ in {1..240}; do
        "$@" &>/dev/null && return
        sleep 0.5
    done
    fail "waited two minutes for: $*"
}

# There is no window manager to hand over the keyboard.
focus() {
    wait_for xdotool search --onlyvisible --name "$1"
    xdotool search --onlyvisible --name "$1" windowfocus --sync
    sleep 1
}

screenshot() {
    "$checkout/.venv/bin/python" -c 'import sys, PIL.ImageGrab; PIL.ImageGrab.grab().save(sys.argv[1])' "$folder/$1.png"
}

unpack() {
    rm -rf "$home" "$folder/sockets.log"
    install -d -o $USER_ID -g $USER_ID "$home"
    cp "$checkout"/dist/SameHand-*.tar.gz* "$home"
    in_lab 'sha256sum --check SameHand-*.sha256; tar -xzf SameHand-*.tar.gz; rm SameHand-*.tar.gz*'
    in_lab 'cd SameHand; sha256sum --check --quiet SHA256SUMS'
    (($(du --bytes --summarize "$home/SameHand" | cut -f1) < MOST_BYTES)) || fail "the bundle takes 400 MB or more"
}

try_commands() {
    in_lab 'SameHand/samehand --self-test'
    in_lab "SameHand/samehand compare $scans/synthetic.png $scans/synthetic.jpg --report command.pdf"
    in_lab "SameHand/samehand compare $scans/synthetic.png $scans/synthetic.jpg --report command.docx"
    in_lab "SameHand/samehand identify $scans/synthetic.png --gallery $scans"
    mv "$home"/command.{pdf,docx} "$folder"
}

try_window() {
    in_lab "exec SameHand/samehand $scans/synthetic.png $scans/synthetic.jpg" &
    local window=$!
    focus '– SameHand$'
    sleep 10
    screenshot window
    xdotool key ctrl+e
    focus 'report'
    xdotool key ctrl+a type /home/examiner/window.pdf
    xdotool key Return
    wait_for test -s "$home/window.pdf"
    mv "$home/window.pdf" "$folder"
    focus '– SameHand$'
    xdotool key F1
    focus 'SameHand manual'
    screenshot manual
    kill "$(xdotool getwindowfocus getwindowpid)"
    wait $window || true
}

check_traces() {
    grep -q AF_UNIX "$folder/sockets.log" || fail "strace missed the connection to the display"
    if grep 'socket(' "$folder/sockets.log" | grep -v AF_UNIX; then
        fail "a network socket was opened"
    fi
    echo "No network socket was opened. Files left in the home and temporary folders:"
    local left
    left=$(cd "$root" && find home/examiner tmp var/tmp -path home/examiner/SameHand -prune -o -type f -print)
    echo "$left"
    if grep -v -i -E 'samehand|fontconfig|QtProject' <<<"$left"; then
        fail "those files are neither SameHand's, Qt's nor the font cache"
    fi
}

# Mounts and processes end with the namespaces, which hold no network device that is up.
if [[ $$ != 1 ]]; then
    mkdir -p "$folder"
    [[ -e $folder/made ]] || make_root
    exec unshare --net --mount --pid --fork --kill-child --mount-proc "$0" "$folder"
fi

[[ -z $(find "$root/usr" -iname '*python*' ! -type d ! -path '*/share/*') ]] || fail "the clean system has Python"
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/dev/shm"
mount -t tmpfs tmpfs "$root/tmp"
mkdir -p /tmp/.X11-unix "$root/tmp/.X11-unix"
mount -t tmpfs tmpfs /tmp/.X11-unix
mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
export DISPLAY=:0
Xvfb $DISPLAY -nolock -noreset -screen 0 1440x900x24 2>"$folder/xvfb.log" &
wait_for xdotool getmouselocation

unpack
try_commands
try_window
check_traces
echo "Passed. Look at window.png, manual.png, command.pdf and window.pdf in $folder"
