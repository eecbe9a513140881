"""Stands in for sbatch and srun. InfiniBand's tools are the real ones, on ibsim; the benchmarks,
which need GPUs, print the rates of a sound HDR cluster, halved on the node in $SLOW_NODE."""

import json
import os
import re
import subprocess
import sys


def expand(hostlist):
    if match := re.fullmatch(r"(.*)\[(\d+)-(\d+)\]", hostlist):
        return [f"{match[1]}{n:04}" for n in range(int(match[2]), int(match[3]) + 1)]
    return [hostlist]


def collective(program, hosts, ranks, share):
    rate = 23 if ranks == 1 else 185 if program.startswith("all_reduce") else 35
    for rank in range(len(hosts) * ranks):
        print(f"#  Rank {rank} Group 0 Pid 1 on {hosts[rank // ranks]} device {rank % ranks} [0x0]")
    print("# size count type redop root time algbw busbw #wrong time algbw busbw #wrong")
    print(f"{8 << 30} {2 << 30} float sum -1 9 9 {rate * share} 0 9 9 {rate * share} 0")
    print("# Out of bounds values : 0 OK\n# Avg bus bandwidth : 1")


def on_ibsim(words):
    """The storage adapter is on the other simulated fabric."""
    at = words.index("-C")
    fabric = "STORAGE" if words[at + 1] == "mlx5_7" else "COMPUTE"
    return subprocess.call(["ibsim-run", *words[:at], *words[at + 2:]],
                           env=dict(os.environ, IBSIM_SOCKNAME=os.environ[f"{fabric}_SOCKET"]))


def srun(words):
    options = {}
    while words and words[0].startswith("--"):
        name, _, value = words.pop(0).partition("=")
        options[name] = value
    if "--version" in options:
        return print("slurm stand-in")
    hosts = expand(options["--nodelist"])
    share = 0.5 if os.environ["SLOW_NODE"] in hosts + words else 1
    if program := next((word for word in words if word.endswith("_perf")), None):
        return collective(program, hosts, int(options["--ntasks-per-node"]), share)
    if "ib_write_bw" in words:
        return print("#bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n"
                     f"8388608 100 0 {195 * share} 0.1")
    if words[0] == "fio":
        direction = "read" if "--rw=read" in words else "write"
        return print(json.dumps({"fio version": "3", "jobs": [{direction: {"bw_bytes": 6e9}}]}))
    if words[0] == "cat":
        return print(json.loads(os.environ["LIDS"])[f"{hosts[0]} {words[1].split('/')[4]}"])
    return on_ibsim(words) if words[0].startswith("ib") else subprocess.call(words)


if sys.argv[1] == "sbatch":
    sys.exit(subprocess.call(["bash", *sys.argv[3:]]))
sys.exit(srun(sys.argv[2:]))
