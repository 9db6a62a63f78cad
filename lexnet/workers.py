"""Where work runs: on this machine's cores, or on a Dask cluster. Tasks are the same on both."""

import gc
import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from itertools import chain, islice
from typing import Any, TypeVar

from lexnet import libraries
from lexnet.errors import InputError, LexnetError
from lexnet.progress import log

Item = TypeVar("Item")
Result = TypeVar("Result")
Shared = TypeVar("Shared")

_CONNECT_SECONDS = 10

_WORKER_ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    # Linux's allocator then keeps one task's memory for the next, and need not map it afresh.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
}


@dataclass(frozen=True)
class Workers:
    """`count` local workers (all cores by default), or the Dask cluster at `scheduler`.

    Results come in the order of the items, so they never depend on who did the work.
    Only a few items are in flight at once, so the items may be a stream of any length.
    """

    count: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise InputError(f"--workers must be at least 1, not {self.count}.")

    @cached_property
    def cores(self) -> int:
        """The number of local workers."""
        return self.count or int(import_module("loky").cpu_count())

    @property
    def local(self) -> "Workers":
        """The same workers without the cluster, for work that is not worth sending there."""
        return Workers(self.count)

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Run `task` on each item, in processes of its own."""
        if self.scheduler:
            with self._cluster() as client:
                yield from _map_on_cluster(client, task, items)
            return
        stream = iter(items)
        first = list(islice(stream, 2))
        if self.cores == 1 or len(first) < 2:
            yield from map(task, chain(first, stream))
            return
        yield from _map_in_processes(task, chain(first, stream), self.cores)

    def map_in_threads(
        self, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        """Run `task` on each item, on this machine. Ctrl-C does not wait for a long task."""
        from multiprocessing.pool import ThreadPool

        with ThreadPool(self.cores) as pool:
            yield from pool.imap(task, items)

    def map_shared(
        self, task: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        """Run `task(shared, item)` on each item, with one copy of `shared` a machine.

        Locally the workers are threads, so `task` should spend its time outside the GIL.
        """
        if self.scheduler:
            with self._cluster() as client:
                # A task's result, unlike scattered data, is made again if its worker dies.
                held = client.submit(_first, [shared], pure=False)
                yield from _map_on_cluster(client, task, items, held)
            return
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1), ThreadPoolExecutor(self.cores) as pool:
            yield from _in_order(
                lambda item: pool.submit(task, shared, item), items, lambda: self.cores
            )

    @contextmanager
    def meanwhile(self, job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
        """Run `job` in a thread beside the caller's work. Yield a function that waits for it."""
        from multiprocessing.pool import ThreadPool

        from threadpoolctl import threadpool_limits

        if self.cores == 1:
            result = job()
            yield lambda: result
            return
        # The limit holds for the whole process. If both threads set and undid it, it could stay.
        with threadpool_limits(1), ThreadPool(1) as pool:
            yield pool.apply_async(job).get

    @contextmanager
    def _cluster(self) -> Iterator[Any]:
        try:
            import dask.config
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: install lexnet's `cluster` extra.") from None
        try:
            client = Client(self.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {self.scheduler}.") from error
        # Tasks carry their data on purpose, since the workers may have no shared disk.
        with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            yield client


ALL_CORES = Workers()


def _map_on_cluster(
    client: Any, task: Callable[..., Result], items: Iterable[Item], *shared: object
) -> Iterator[Result]:
    """The threads are counted as the work goes on, since workers may join at any time."""
    submit = partial(client.submit, partial(_pickled, task), *shared, pure=False)
    for result in _in_order(submit, items, lambda: max(1, sum(client.nthreads().values()))):
        yield pickle.loads(result)


def _pickled(task: Callable[..., object], *arguments: object) -> bytes:
    """Dask's own transport leaves arrays unaligned in memory, which Arrow warns of."""
    return pickle.dumps(task(*arguments))


def _first(items: list[Shared]) -> Shared:
    return items[0]


def _in_order(
    submit: Callable[[Item], Future[Result]], items: Iterable[Item], width: Callable[[], int]
) -> Iterator[Result]:
    """Yield the results in order, with about two tasks under way for each of `width()` workers."""
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            while len(pending) > 2 * width():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _map_in_processes(
    task: Callable[[Item], Result], items: Iterator[Item], count: int
) -> Iterator[Result]:
    """If a worker is killed, most likely for lack of memory, go on with half as many."""
    from loky import ProcessPoolExecutor

    start = partial(_follow, os.getpid(), gc.get_threshold(), libraries.imports_sparingly())
    unfinished: deque[Item] = deque()

    def to_do() -> Iterator[Item]:
        yield from list(unfinished)
        for item in items:
            unfinished.append(item)
            yield item

    while count:
        pool = ProcessPoolExecutor(count, initializer=start, env=_WORKER_ENVIRONMENT)
        try:
            for result in _in_order(partial(pool.submit, task), to_do(), partial(int, count)):
                unfinished.popleft()
                yield result
            return
        except BrokenExecutor:
            if count := count // 2:
                log.warning("A worker was killed. The work goes on with %d.", count)
        finally:
            pool.shutdown(kill_workers=True)
    raise LexnetError(
        "The workers were killed, perhaps for lack of memory. Run the command again with more "
        "memory; finished work is kept."
    )


def _follow(parent: int, gc_thresholds: tuple[int, int, int], sparing: bool) -> None:
    """Take over the parent's settings, leave Ctrl-C to it, and end with it however it ends."""
    import signal

    import psutil

    def wait() -> None:
        psutil.wait_procs([psutil.Process(parent)])
        os._exit(1)

    gc.set_threshold(*gc_thresholds)
    if sparing:
        libraries.import_sparingly()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
