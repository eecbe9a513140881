"""Runs the tests of this folder inside the namespaces that `run` makes. A skip is a failure."""

import os
import subprocess
import sys
import unittest

if os.getpid() != 1:
    sys.exit("Start these tests with tests/interop/run.")

# Slurm's clients cannot resolve a name unless there is an address besides 127.0.0.1.
subprocess.run("""mount -t tmpfs run /run
                  mount -t tmpfs tmp /var/tmp
                  ip link set lo up
                  ip address add 127.0.0.2/8 dev lo""", shell=True, check=True)
loader = unittest.defaultTestLoader
suite = loader.loadTestsFromNames(sys.argv[1:]) if sys.argv[1:] else loader.discover(".")
result = unittest.TextTestRunner(stream=sys.stdout, verbosity=2).run(suite)
faults = result.failures + result.errors + result.skipped
failed = {getattr(test, "test_case", test) for test, _ in faults}
passed = result.testsRun - sum(isinstance(test, unittest.TestCase) for test in failed)
print(f"{passed} passed, {len(failed)} failed")
sys.exit(1 if failed or not passed else 0)
