"""Stands in for a command: has a server run it, passes signals on, and exits with its status."""

import marshal
import os
import signal
import socket
import sys


def main(address, *line):
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as link:
        link.connect(address)
        socket.send_fds(link, [b"."], [0, 1, 2])
        link.sendall(marshal.dumps((line, os.getcwd(), dict(os.environ))))
        answers = link.makefile()
        pid = int(answers.readline())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _: os.kill(pid, number))
        sys.exit(int(answers.readline()))


if __name__ == "__main__":
    main(*sys.argv[1:])
