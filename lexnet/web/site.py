"""What a running page holds: its network, its token, uploaded lists and the job under way."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lexnet.errors import InputError, LexnetError
from lexnet.network import Network
from lexnet.progress import log, reporting_to


@dataclass
class Job:
    """A change of the network, which runs while the page goes on answering."""

    title: str
    step: str = "Starting"
    share: float | None = None
    """How much of the step is done, from 0 to 1, if that is known."""

    summary: str | None = None
    error: str | None = None

    @property
    def running(self) -> bool:
        return self.summary is None and self.error is None


@dataclass
class Site:
    network: Network
    scratch: Path
    """A folder for uploads and downloads, which only this user can read."""

    port: int
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    job: Job | None = None
    dropped: Path | None = None
    """Where the files of the latest job wait, to be deleted if the page stops before it ends."""

    steps: dict[int, tuple[str, float | None]] = field(default_factory=dict)
    """By thread: the slow step that a view is at, such as indexing, and its share that is done."""

    lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def is_private(self) -> bool:
        """Whether even reading needs the token."""
        return not self.network.is_built_in

    @contextmanager
    def noting_steps(self) -> Iterator[None]:
        """Keep this thread's progress in `steps`, for the page to show while it waits."""
        thread = threading.get_ident()
        try:
            with reporting_to(lambda *step: self.steps.update({thread: step})):
                yield
        finally:
            self.steps.pop(thread, None)

    def require_idle(self) -> None:
        if self.job and self.job.running:
            raise InputError(f"Wait until this has finished: {self.job.title.lower()}.")

    def start(self, title: str, work: Callable[[], object]) -> None:
        """Run `work` in the background. What it returns becomes the job's summary."""
        with self.lock:
            self.require_idle()
            self.job = job = Job(title)

        def report(step: str, share: float | None) -> None:
            job.step, job.share = step, share

        def run() -> None:
            try:
                with reporting_to(report):
                    job.summary = str(work())
            except (LexnetError, OSError) as error:
                job.error = str(error)
            except Exception:
                job.error = "lexnet failed. The terminal that runs `lexnet web` shows why."
                log.exception("%s failed.", title)

        threading.Thread(target=run, daemon=True).start()
