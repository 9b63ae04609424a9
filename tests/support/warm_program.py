"""Runs commands in warm_program.c, which spares each of them the compiler's start."""

import os
import signal
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor


def read_all(descriptor):
    with open(descriptor, encoding="utf-8", errors="replace") as stream:
        return stream.read()


class WarmProgram:
    def __init__(self, command):
        self.socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.server = subprocess.Popen(command, stdin=theirs, stdout=subprocess.DEVNULL)

    def close(self):
        self.socket.close()
        self.server.wait()

    def answer(self):
        return struct.unpack("i", self.socket.recv(4))[0]

    def run(self, command, cwd, env, timeout):
        """As subprocess.run does, with both outputs captured as text."""
        words = [cwd, str(len(command)), *command, *map("=".join, env.items())]
        request = b"".join(os.fsencode(word) + b"\0" for word in words)
        readers, writers = zip(os.pipe(), os.pipe())
        socket.send_fds(self.socket, [request], [0, *writers])
        for writer in writers:
            os.close(writer)
        child = self.answer()
        with ThreadPoolExecutor() as pool:
            outputs = pool.map(read_all, readers)
            self.socket.settimeout(timeout)
            try:
                status = self.answer()
            except BaseException:  # out of time, or interrupted
                os.kill(child, signal.SIGKILL)
                self.answer()
                raise
            return subprocess.CompletedProcess(command, os.waitstatus_to_exitcode(status), *outputs)
