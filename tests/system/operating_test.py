"""What an operator's tools rely on: JSON logs, the health command, the process's metrics and its thread count."""

import json
import os
import shutil
import signal
import socket
import threading
import time
from datetime import datetime
from unittest import mock

from served import wait_for
from serving_test import FARM, ServedTest


def entries(log):
    return [json.loads(line) for line in log.split("\n")[:-1]]


class JsonLogs(ServedTest):
    def test_each_line_is_an_object_with_the_time_in_utc(self):
        self.enterContext(mock.patch.dict(os.environ, TZ="XXX-9"))
        before = time.time()
        server = self.serve("--log-format", "json")
        self.assertEqual(server.stop(), 0)
        last = entries(server.log())[-1]
        self.assertEqual((list(last), last["level"]), (["time", "level", "message"], "info"))
        self.assertIn("stopping", last["message"])
        self.assertTrue(before - 1 <= datetime.fromisoformat(last["time"]).timestamp() <= time.time())

    def test_a_name_stays_inside_its_message(self):
        server = self.serve("--log-format", "json")
        self.join(server, name='é","level":"error\\%v{}\n').next("update")
        joined = [entry for entry in entries(server.log()) if "joined" in entry["message"]]
        self.assertEqual([entry["level"] for entry in joined], ["info"])
        self.assertIn("""'é","level":"error\\%v{}\\n' joined""", joined[0]["message"])

    def test_a_refused_reload_of_several_lines_is_one_entry(self):
        server = self.serve("--log-format", "json")
        self.write("farm.yaml", FARM + 'not_a_key: "\t"\n')
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "was refused" in server.log(), "the reload")
        error = next(entry for entry in entries(server.log()) if entry["level"] == "error")
        self.assertIn("not_a_key", error["message"])

    def test_a_failure_to_start_is_json_at_any_level_even_for_bytes_that_are_not_text(self):
        for content in (b'map: "\xff\xc3', b"kinds: {a: {speed: fast}}"):
            name = self.write(os.fsdecode(b"caf\xe9\n.yaml"), content)
            result = self.hearsay("serve", name, "--log-level", "off", status=1, HEARSAY_LOG_FORMAT="json")
            self.assertEqual({entry["level"] for entry in entries(result.stderr)}, {"error"})
            self.assertIn("caf", entries(result.stderr)[0]["message"])

    def test_another_format_is_refused(self):
        self.assertIn("text or json", self.hearsay("serve", "--log-format", "xml", status=2).stderr)


class Health(ServedTest):
    def listener(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        return listener, f"127.0.0.1:{listener.getsockname()[1]}"

    def test_it_finds_the_server_by_the_servers_own_variable(self):
        port = self.serve().http.split(":")[1]
        for host in ("0.0.0.0", "127.0.0.1", "localhost"):
            self.assertEqual(self.hearsay("health", "--timeout", "1min", HEARSAY_HTTP=f"{host}:{port}").stdout, "ok\n")

    def test_it_fails_with_the_servers_reason(self):
        listener, address = self.listener()
        requests = []

        def answer():
            with listener.accept()[0] as connection:
                requests.append(connection.recv(1024))
                connection.sendall(b"HTTP/1.0 503 Service Unavailable\r\nContent-Length: 8\r\n\r\nloading\n")

        threading.Thread(target=answer, daemon=True).start()
        result = self.hearsay("health", "--ready", "--http", address, "--timeout", "1min", status=1)
        self.assertEqual(result.stdout, "loading\n")
        self.assertTrue(requests[0].startswith(b"GET /readyz "))

    def test_it_fails_when_the_server_is_silent_or_gone(self):
        _, silent = self.listener()
        self.assertIn("--timeout", self.hearsay("health", "--http", silent, "--timeout", "50ms", status=1).stderr)
        unused = self.enterContext(socket.socket())
        unused.bind(("127.0.0.1", 0))
        gone = f"127.0.0.1:{unused.getsockname()[1]}"
        self.assertIn("refused", self.hearsay("health", "--http", gone, status=1).stderr)

    def test_it_says_when_the_port_is_not_http(self):
        listener, address = self.listener()

        def answer():
            with listener.accept()[0] as connection:
                connection.recv(1024)
                connection.sendall(b"INFO {}\r\n")

        threading.Thread(target=answer, daemon=True).start()
        result = self.hearsay("health", "--http", address, "--timeout", "1min", status=1)
        self.assertIn("did not answer in HTTP", result.stderr)

    def test_an_address_without_a_port_is_bad_usage(self):
        for address in ("7780", "localhost:", "localhost:99999"):
            self.assertIn("HOST:PORT", self.hearsay("health", "--http", address, status=2).stderr)


class Process(ServedTest):
    def test_the_metrics_describe_it(self):
        before = time.time()
        server = self.serve("--threads", 1, "--max-connections", 77)
        metrics = server.metrics()
        version = self.hearsay("--version").stdout.split()[1]
        expected = {"ready": 1, "threads": 1, "connections_limit": 77, "tick_rate": 20,
                    f'build_info{{version="{version}"}}': 1}
        self.assertEqual({name: metrics.get(name) for name in expected}, expected)
        self.assertTrue(before - 1 <= metrics["start_time_seconds"] <= time.time())
        self.assertTrue(0 < metrics["cpu_seconds_total"] <= (time.time() - before) * os.cpu_count())
        self.assertTrue(2**20 < metrics["resident_memory_bytes"] < 2**30)

    def test_the_metrics_tell_how_much_of_the_stores_disk_is_left(self):
        free_bytes = self.serve("--data", "saved").metrics()["store_free_bytes"]
        self.assertTrue(0 < free_bytes < shutil.disk_usage(self.folder).total)

    def test_threads_follow_the_affinity_and_more_get_a_warning(self):
        def on_one_core():
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

        log = self.serve(preexec_fn=on_one_core).log()
        self.assertIn(", 1 thread\n", log)
        self.assertNotIn("--threads", log)
        self.assertIn("--threads is 3, but CPU affinity and quota allow 1 core",
                      self.serve("--threads", 3, preexec_fn=on_one_core).log())
