"""Run command lines in this process, and save each one's status and every address that it looked up or sent to.

python watched_commands.py COMMANDS_AS_JSON RESULT_FILE
"""

import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

LOOPBACK = ("127.0.0.1", "::1", "localhost")
hosts = set()


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    hosts.add(str(host))
    if host not in LOOPBACK:
        raise PermissionError("stopped before it left the machine")


def visit_and_stop(port):
    while True:
        with suppress(OSError):
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", "/health")
            connection.getresponse().read()
            connection.close()
            os.kill(os.getpid(), signal.SIGINT)
            return
        time.sleep(0.1)


def packets_without_a_route():
    """Linux counts them for each network namespace, whatever the language of the library that sent them."""
    names, values = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    return int(values[names.index("OutNoRoutes")])


if __name__ == "__main__":
    sys.addaudithook(watch)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    from borneout.cli.main import main

    statuses = []
    for command in json.loads(sys.argv[1]):
        if command[0] == "serve":
            threading.Thread(target=visit_and_stop, args=[int(command[-1])], daemon=True).start()
        statuses.append(main(command))
    unrouted = packets_without_a_route() if os.environ.get("OWN_NETWORK") else 0
    Path(sys.argv[2]).write_text(json.dumps({"statuses": statuses, "hosts": sorted(hosts), "unrouted": unrouted}))
