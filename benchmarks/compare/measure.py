"""Prepares all cases in parallel, which compiles and checks them, and then times one at a time."""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict, deque
from pathlib import Path

from processes import Reply, Worker
from results import LIBRARY, Case, Recorder, label_for

import plan
from plan import Task

# Each library's share of the processes, by how much it compiles.
SHARES = {"cuda": 3, "opencl": 4, "cupy": 3, "jax": 5, "compiled": 7}
GRACE = 20  # Seconds for a compilation that began before the deadline.


class Run:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self._options = options
        self._scratch = scratch
        self._recorder = Recorder(options.output)
        self._tasks = list(plan.tasks(options.families, options.types, options.sizes, options.operations))
        self._workers: list[Worker] = []
        self._starting = threading.Lock()
        self._prepared: dict[tuple[Task, str], Worker] = {}
        self._began = time.time()
        self._deadline = self._began + options.patience

    def measure(self) -> None:
        try:
            self._prepare_all()
            if "startup" in self._options.families:
                self._time_startup()
            self._time_all()
        finally:
            self._starting.acquire()  # For good, or a thread would replace its stopped worker.
            for worker in self._workers:
                worker.stop()
            for worker in self._workers:
                worker.join()

    def _say(self, text: str) -> None:
        sys.stderr.write(f"{time.time() - self._began:5.0f} s  {text}\n")

    def _command(self, library: str) -> list[str]:
        if library in plan.PYTHON_PEERS:
            return [
                sys.executable,
                str(Path(__file__).resolve().with_name("time_peer.py")),
                library,
                self._options.device,
            ]
        program = "tatu" if library in plan.BACKENDS else "armadillo" if library == "armadillo" else "nvidia"
        return [str(self._options.programs / f"time_{program}"), *([library] if program == "nvidia" else [])]

    def _environment(self, library: str, cache: Path) -> dict[str, str]:
        if library not in plan.BACKENDS:
            return os.environ | {"NVIDIA_TF32_OVERRIDE": "0"}
        # NVIDIA's OpenCL has a cache of its own.
        caches = {"TATU_CACHE_DIR": str(cache), "CUDA_CACHE_PATH": str(cache / "driver")}
        return os.environ | caches | {"TATU_BACKEND": library}

    def _empty_cache(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def _start(self, library: str, cache: Path | None = None) -> Worker | None:
        """None if the library is absent."""
        environment = self._environment(library, cache or self._options.cache or self._scratch / "kernels")
        try:
            with self._starting:
                worker = Worker(self._command(library), environment, self._scratch)
                self._workers.append(worker)
        except FileNotFoundError as error:
            self._recorder.fact(LIBRARY, "", library, "absent", f"{Path(error.filename).name} is not built")
            return None
        facts = {fact: value for _, fact, value in worker.ask("", self._options.patience + GRACE)}
        if "error" in facts:
            self._recorder.fact(LIBRARY, "", library, "absent", facts["error"])
            return None
        worker.device = label_for(facts["device"])
        kind = "cpu" if library in ("cpu", *plan.DEFAULT_PEERS["cpu"]) else self._options.device
        self._recorder.fact(LIBRARY, worker.device, library, "kind", kind)
        self._recorder.fact(LIBRARY, worker.device, library, "version", facts["version"])
        return worker

    def _ask(self, worker: Worker, action: str, task: Task, patience: float) -> Reply:
        timing = (self._options.seconds, self._options.queued, min(self._deadline, 1e12))
        words = (action, task.family, task.element, task.rows, task.cols, *timing, task.operations)
        return worker.ask(" ".join(map(str, words)), patience)

    def _record(self, task: Task, library: str, worker: Worker, reply: Reply) -> None:
        """Of a statement's several forms, the fastest counts."""
        forms: dict[Case, list[list[float]]] = defaultdict(list)
        for name, fact, value in reply:
            case = Case(f"{task.family}/{name}", task.element, task.rows, task.cols)
            if fact == "seconds":
                forms[case].append([float(number) for number in value.split()])
            else:
                self._recorder.fact(
                    case, worker.device, library, fact, value[:300] if fact == "error" else value
                )
        for case, trials in forms.items():
            self._recorder.times(case, worker.device, library, min(trials, key=statistics.median))

    def _prepare(self, task: Task, library: str, worker: Worker, first_call: str = "first call") -> None:
        is_peer = library in plan.PYTHON_PEERS
        patience = max(self._deadline - time.time(), 0) + GRACE if is_peer else self._options.patience + GRACE
        reply = self._ask(worker, "prepare", task, patience)
        self._record(
            task, library, worker, [(n, first_call if f == "first call" else f, v) for n, f, v in reply]
        )
        if any(fact == "digest" for _, fact, _ in reply):
            self._prepared[task, library] = worker

    def _prepare_program(self, task: Task, library: str) -> None:
        """In a new process with an empty cache, and then in another with what the first has left."""
        cache = self._empty_cache()
        if cold := self._start(library, cache):
            self._prepare(task, library, cold, "cold call")
            cold.stop()
        if warm := self._start(library, cache):
            self._prepare(task, library, warm)

    def _prepare_from(self, queue: deque[Task], library: str) -> None:
        worker = self._start(library)
        while worker:
            try:
                task = queue.popleft()
            except IndexError:
                return
            if task.family == "programs" and library in plan.BACKENDS:
                self._prepare_program(task, library)
            else:
                self._prepare(task, library, worker)
            if not worker.is_alive:
                worker = self._start(library)

    def _prepare_all(self) -> None:
        libraries = self._options.libraries
        # A worker spends some of its time waiting, so there are more than cores.
        each = 1.3 * len(os.sched_getaffinity(0)) / max(sum(SHARES.get(name, 0) for name in libraries), 1)
        threads = defaultdict(list)
        for library in libraries:
            queue = deque(self._tasks)
            count = min(math.ceil(each * SHARES.get(library, 0)), self._options.processes, len(queue))
            for _ in range(max(count, 1)):
                threads[library].append(
                    threading.Thread(target=self._prepare_from, args=(queue, library), daemon=True)
                )
                threads[library][-1].start()
        self._say(f"preparing {', '.join(libraries)}")
        while threads:
            time.sleep(0.05)
            for library in [name for name, own in threads.items() if not any(t.is_alive() for t in own)]:
                del threads[library]
                self._say(f"{library} is done preparing")

    def _time_all(self) -> None:
        spent: dict[str, float] = defaultdict(float)
        self._say("timing")
        for task in self._tasks:
            for library in self._options.libraries:
                worker = self._prepared.get((task, library))
                if worker and not worker.is_alive and library not in plan.PYTHON_PEERS:
                    worker = self._start(library)  # It needs nothing from its preparation.
                if worker:
                    if self._options.device == "cpu":
                        time.sleep(0.2)  # The last library's idle OpenBLAS threads spin for nearly so long.
                    began = time.time()
                    self._record(
                        task, library, worker, self._ask(worker, "time", task, self._options.patience)
                    )
                    for part in (library, task.family):
                        spent[part] += time.time() - began
        self._say("seconds of timing: " + ", ".join(f"{name} {sum_:.1f}" for name, sum_ in spent.items()))

    def _time_startup(self) -> None:
        """From the start of a process to its first line."""
        for library in [name for name in plan.BACKENDS if name in (*self._options.libraries, "cpu")]:
            environment = self._environment(library, self._empty_cache())
            runs = [("cold cache", "first_result", 1), ("warm cache", "first_result", 3)]
            if library != "cpu":
                runs.append(("driver", f"start_{library}", 3))
            device = ""  # The driver's own program names none.
            for name, program, count in runs:
                case = Case(f"startup/{name}", "float", 100, 100)
                try:
                    starts = [start_up(self._options.programs / program, environment) for _ in range(count)]
                    device = device or label_for(starts[0][1])
                    self._recorder.times(case, device, library, [seconds for seconds, _ in starts])
                except (OSError, subprocess.SubprocessError) as error:
                    self._recorder.fact(case, device, library, "error", str(error))


def start_up(program: Path, environment: dict[str, str]) -> tuple[float, str]:
    """The seconds until its first line, and what it prints after that."""
    start = time.perf_counter()
    with subprocess.Popen([program], stdout=subprocess.PIPE, env=environment, text=True) as process:
        assert process.stdout
        process.stdout.readline()
        seconds = time.perf_counter() - start
        rest = process.stdout.read()
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, program.name)
    return seconds, rest
