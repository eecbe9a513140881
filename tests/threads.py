"""Runs all that uses threads under ThreadSanitizer. Usage: threads.py PROGRAM"""
import concurrent.futures
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
import urllib.request

# ThreadSanitizer cannot place its shadow memory under some kernels' address randomisation.
PROGRAM = ["setarch", "--addr-no-randomize", sys.argv.pop(1)]
if subprocess.run([*PROGRAM[:2], "true"], capture_output=True).returncode != 0:
    PROGRAM = PROGRAM[2:]
SPEC = ["--platform", "dgx-h100", "--nodes", "4"]
SUPPRESSIONS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "threads.supp")
os.environ["TSAN_OPTIONS"] = f"halt_on_error=1 suppressions='{SUPPRESSIONS}'"


class Threads(unittest.TestCase):
    def runs_clean(self, *words, spec=SPEC):
        result = subprocess.run([*PROGRAM, *words, *spec], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_a_design_with_links_enough_for_threads(self):
        large = ["--platform", "dgx-b300", "--nodes", "176", "--set", "compute.planes=4", "--json"]
        with tempfile.TemporaryDirectory() as folder:
            designed = self.runs_clean("design", "--out", folder, spec=large)
            self.runs_clean("check", folder, spec=[])
            self.runs_clean("extend", folder, "--add", "dgx-b300=1", spec=[])
        self.assertGreater(json.loads(designed)["summary"]["links"], 10_000)
        self.runs_clean("analyze", spec=large)

    def test_a_design_that_is_cabled_in_batches(self):
        large = ["--platform", "dgx-b300", "--gpus", "32768", "--json"]
        designed = self.runs_clean("design", spec=large)
        self.assertGreater(json.loads(designed)["summary"]["links"], 200_000)

    def test_searching(self):
        self.runs_clean("explore", "--set", "compute.switch=qm9700",
                        "--set", "compute.media=optical", "--set", "compute.layout=rail-optimized")

    def test_predicting(self):
        self.runs_clean("analyze")
        self.runs_clean("simulate", "--op", "alltoall", "--routing", "ecmp", "--seeds", "4")
        self.runs_clean("train", "--model", "llama3-8b", "--batch", "2560", "--sequence", "512",
                        "--tp", "1", "--pp", "1", "--cp", "1", "--fsdp", "0", "--routing", "ecmp",
                        spec=["--platform", "dgx-h100", "--nodes", "320"])

    def test_serving_one_design_to_several_clients(self):
        server = subprocess.Popen([*PROGRAM, "serve", "--port", "0"], stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE, text=True)
        self.addCleanup(server.kill)
        address = re.search(r"http://[0-9.:]+", server.stdout.readline()).group()

        def status_of(route):
            body = json.dumps({"spec": "{platform: dgx-h100, nodes: 4}"}).encode()
            request = urllib.request.Request(f"{address}/api/{route}", body,
                                             {"Content-Type": "application/json"})
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(request) as reply:
                reply.read()
                return reply.status

        routes = ["progress?job=a", "floor?job=a", "design", "report", "rows", "analyze",
                  "simulate", "pack"] * 2
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            replies = [pool.submit(status_of, route) for route in routes]
        server.terminate()
        messages = server.communicate()[1]
        self.assertFalse("ThreadSanitizer" in messages, messages)
        self.assertEqual({reply.result() for reply in replies}, {200})


if __name__ == "__main__":
    unittest.main()
