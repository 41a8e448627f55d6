#!/usr/bin/env bash
# Runs nginx and some replicas on this machine until it is stopped, restarting any replica that dies.
set -euo pipefail

usage="usage: start.sh [--host 127.0.0.1] [--port 8080] [--prefix odds] [--replicas 2]
                [--first-replica-port 8511] [--folder FOLDER]"
host=127.0.0.1 port=8080 prefix=odds count=2 first=8511 folder=
while (($#)); do
    (($# > 1)) || { echo "$usage" >&2; exit 2; }
    case $1 in
        --host) host=$2 ;;
        --port) port=$2 ;;
        --prefix) prefix=${2#/}; prefix=${prefix%/} ;;
        --replicas) count=$2 ;;
        --first-replica-port) first=$2 ;;
        --folder) folder=$2 ;;
        *) echo "$usage" >&2; exit 2 ;;
    esac
    shift 2
done
[[ $prefix =~ ^[A-Za-z0-9/_-]+$ && $port/$count/$first =~ ^([1-9][0-9]*/?){3}$ ]] ||
    { echo "$usage" >&2; exit 2; }

here=$(cd "$(dirname "$0")" && pwd)
PATH=$PATH:$here/../.venv/bin:/usr/sbin
for program in nginx tabletop-odds; do
    command -v $program >/dev/null || { echo "$program is not installed: see docs/hosting.md" >&2; exit 1; }
done
scratch=$(mktemp -d)
folder=$(cd "${folder:-$scratch}" && pwd)
chmod a+x "$folder"  # started by root, nginx's workers are another user
mapfile -t ports < <(seq "$first" $((first + count - 1)))

sed -e "s|listen 8080|listen $host:$port|" -e "s|/odds/|/$prefix/|g" "$here/nginx.conf" >"$folder/nginx.conf"
{ # replicas.conf in this folder gives the reasons
    all=$(printf 'server 127.0.0.1:%s max_fails=0; ' "${ports[@]}")
    echo "upstream any { $all}"
    echo "upstream emptiest { zone emptiest 256k; least_conn; $all}"
    for own in "${ports[@]}"; do
        echo "upstream at$own { server 127.0.0.1:$own max_fails=0;"
        for other in "${ports[@]}"; do
            ((other == own)) || echo "    server 127.0.0.1:$other max_fails=0 backup;"
        done
        echo "}"
    done
    echo "map \$cookie_odds_replica \$replicas { default any;"
    for own in "${ports[@]}"; do echo "    $own at$own;"; done
    echo "}"
} >"$folder/replicas.conf"

declare -A replica
start_replica() {
    tabletop-odds serve --no-browser --host 127.0.0.1 --port "$1" --base-path "$prefix" &
    replica[$1]=$!
    echo $! >"$folder/replica-$1.pid"
}
# shellcheck disable=SC2317  # the trap calls it
stop() {
    jobs -pr | xargs -r kill
    wait
    rm -rf "$scratch"
}
trap stop EXIT
trap 'exit 0' INT TERM

for own in "${ports[@]}"; do start_replica "$own"; done
nginx -e stderr -p "$folder" -c "$folder/nginx.conf" &
nginx=$!
echo "Tabletop Odds is starting at http://$host:$port/$prefix/"
while kill -0 "$nginx" 2>/dev/null; do
    for own in "${ports[@]}"; do
        kill -0 "${replica[$own]}" 2>/dev/null || start_replica "$own"
    done
    sleep 2 &
    wait $!
done
exit 1
