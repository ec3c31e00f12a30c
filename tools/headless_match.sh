#!/usr/bin/env bash
# Plays a short match between network bots on a loopback server, then verifies its recording and takes a picture of it.
set -euo pipefail

if (($# != 3)); then
    echo "usage: tools/headless_match.sh BIN GAME OUT" >&2
    exit 2
fi
bin=$1 game=$2
bots=2
seconds=6
mkdir -p -- "$3"
out=$(mktemp -d -- "$3/match-XXXX")

# fail MESSAGE LOG
fail() {
    cat -- "$2" >&2
    echo "$1" >&2
    exit 1
}

# value KEY FILE: a number or a word from the JSON on the file's last line.
value() {
    sed -nE '$s/.*"'"$1"'": ?"?([^",}]*).*/\1/p' "$2"
}

# The server outlasts the bots by a minute at most, even if this script is killed outright.
: >"$out/server.json"
"$bin/tactus-server" "$game" --bind 127.0.0.1 --port 0 --record "$out" --seconds $((seconds + 60)) --json \
    </dev/null >"$out/server.json" 2>"$out/server.log" &
server=$!
trap 'kill "$server" 2>/dev/null || true' EXIT

until address=$(sed -n 's/^listening on //p' "$out/server.json") && [[ -n $address ]]; do
    kill -0 "$server" 2>/dev/null || fail "The server did not start." "$out/server.log"
    sleep 0.1
done

echo "Playing $game with $bots bots on $address for $seconds seconds." >&2
"$bin/tactus" bots "$address" --count "$bots" --seconds "$seconds" --json >"$out/bots.json" 2>"$out/bots.log" ||
    fail "The bots did not finish the match." "$out/bots.log"
kill -TERM "$server"
wait "$server" || fail "The server failed." "$out/server.log"
trap - EXIT

replays=("$out"/*.trp)
replay=${replays[0]}
"$bin/tactus" replay verify "$replay" --json >"$out/verify.json" || fail "The recording does not verify." "$out/verify.json"
hash=$(value hash "$out/server.json")
ticks=$(value ticks "$out/server.json")
if [[ -z $hash || $hash != "$(value hash "$out/verify.json")" ]]; then
    fail "The recording does not reach the server's final hash, $hash." "$out/verify.json"
fi

picture=$out/match.png
"$bin/tactus-client" --replay "$replay" --platform offscreen --tick $((ticks / 2)) --screenshot "$picture" \
    >"$out/client.log" 2>&1 || fail "The recording verifies, but could not be drawn." "$out/client.log"

cat <<END
match       $ticks ticks, $(value connected "$out/bots.json") players over UDP, $(value desyncs "$out/bots.json") desyncs
recording   $replay
verified    it reaches the server's final hash, $hash
screenshot  $picture

To play it in a browser, build the web player once, and open the link that the server prints:
  ./run ports web
  $bin/tactus-server $game --web 8080
END
