"""One lesson: a new server, students who open their pages and then work, and what it cost."""

import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np
import psutil

from benchmarks import stacks
from benchmarks.students import Lesson, Student, Wait
from benchmarks.tab import open_tab
from tests.helpers import ROOT
from tests.live import serve


@dataclass
class Server:
    """A running server. If it is profiled, `samples` gathers its stacks during lessons."""

    address: str
    process: psutil.Process
    is_profiled: bool = False
    samples: Counter[str] = field(default_factory=Counter)

    def cpu(self) -> float:
        """Seconds of CPU so far."""
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        """Resident memory now."""
        return self.process.memory_info().rss / 1e6

    def print_profile(self) -> None:
        """Where the time went, if that was asked for."""
        if self.is_profiled:
            stacks.report(self.samples)


@dataclass(frozen=True)
class Outcome:
    """CPU is in seconds for each change. Memory is the server's peak."""

    waits: list[Wait]
    server_cpu: float
    client_cpu: float
    megabytes: float


@contextmanager
def app_server(is_profiled: bool = False, script: Path = ROOT / "app.py") -> Iterator[Server]:
    """The app, as `streamlit run` starts it."""
    flags = ["--server.address", "localhost", "--browser.gatherUsageStats", "false"]
    command = [sys.executable, "-m", "streamlit", "run", script.name, *flags]
    with serve([*command, "--logger.level", "warning"], script.parent) as (address, process):
        yield Server(address, psutil.Process(process.pid), is_profiled)


@contextmanager
def plain_server() -> Iterator[Server]:
    """The plain page, away from the project, so that it gets none of its settings."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(shutil.copy(Path(__file__).with_name("plain_page.py"), folder))
        with app_server(script=script) as server:
            yield server


def teach(
    server: Server, links: list[str], moves_on: float, meanwhile: Callable[[str], Awaitable[None]]
) -> Outcome:
    """A student for each link. Changes fall due until `meanwhile(address)` has finished."""
    return asyncio.run(_teach(server, links, moves_on, meanwhile))


async def _teach(
    server: Server, links: list[str], moves_on: float, meanwhile: Callable[[str], Awaitable[None]]
) -> Outcome:
    async with AsyncExitStack() as room:
        students, waits = [], []
        for number, link in enumerate(links):
            tab = await room.enter_async_context(open_tab(server.address, link))
            students.append(Student(tab, Random(number), moves_on))
        for student in {student.tab.page: student for student in students}.values():
            await student.change()  # a page's first change may import a library
        spy = stacks.sampled(server.process.pid, server.samples)
        with spy if server.is_profiled else nullcontext():
            lesson, peak = Lesson(time.monotonic()), server.megabytes()
            server_cpu, client_cpu = -server.cpu(), -time.process_time()

            async def end_after_it() -> None:
                await meanwhile(server.address)
                lesson.end = time.monotonic()

            work = asyncio.gather(end_after_it(), *(s.work(lesson, waits.append) for s in students))
            while not work.done():
                await asyncio.wait([work], timeout=0.1)
                peak = max(peak, server.megabytes())
            work.result()
            server_cpu, client_cpu = server_cpu + server.cpu(), client_cpu + time.process_time()
    return Outcome(waits, server_cpu / len(waits), client_cpu / len(waits), peak)


def percentile(waits: list[Wait], q: float) -> float:
    """The wait, in seconds, that q% of the changes stayed within."""
    return float(np.percentile([wait.seconds for wait in waits], q))
