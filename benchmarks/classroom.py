"""A class on one server process. `python -m benchmarks.classroom --help` lists the parts."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import click

from benchmarks.lessons import Outcome, Server, app_server, percentile, plain_server, teach
from benchmarks.measure import duration, header, row
from benchmarks.students import Lesson, Student, Wait, own_link
from benchmarks.surveys import survey
from benchmarks.tab import PageError, Tab, open_tab
from multinom_ui.course import COURSE

PAGES = [path for path in COURSE if path != "Learn"]
# After what share of its releases the hand leaves the sliders
MOVES_ON = {"release": 0.0, "leave": 1.0}


@dataclass(frozen=True)
class Plan:
    """What a part does. Without `students` or `seconds`, it uses its own."""

    students: int | None = None
    seconds: float | None = None
    changes: Sequence[str] = tuple(MOVES_ON)
    pages: Sequence[str] = tuple(PAGES)
    plain: bool = True
    profile: bool = False


def distribution(plan: Plan) -> None:
    """100 students on Distribution, with the plain page's n."""
    random = Random(1)
    _compare(plan, [own_link("Distribution", random, n=30) for _ in range(plan.students or 100)])


def spread(plan: Plan) -> None:
    """30 students over all pages."""
    outcomes = _compare(plan, _spread_links(plan))
    header("Page", *(f"{change.capitalize()}: p50 / p95" for change in outcomes))
    for page in plan.pages:
        own = ([w for w in each.waits if w.page == page] for each in outcomes.values())
        row(page, *map(_latency, own))


def heavy(plan: Plan) -> None:
    """The same 30, while one more student does the largest jobs, one after another."""
    random, file = Random(2), _csv(10**6)
    jobs = {
        "What if, n = 3,160": lambda: own_link("What_if", random, n=3160, event="A>B>Draw"),
        "Simulation, 10,000,000 draws": lambda: own_link("Simulation", random, draws=10**7),
        "Upload and fit, 1,000,000 rows": lambda: "Regression",
    }

    async def hog(address: str) -> None:
        until = time.monotonic() + (plan.seconds or 30)
        while time.monotonic() < until:
            for name, link in jobs.items():
                start = time.monotonic()
                async with open_tab(address, link()) as tab:
                    if tab.page == "Regression":
                        await _upload(tab, file)
                    elif not tab.has_a_chart():
                        raise PageError(f"{name} showed no chart.")
                spans[name].append((start, time.monotonic()))

    for change in plan.changes:
        spans: dict[str, list[tuple[float, float]]] = {name: [] for name in jobs}
        with app_server(plan.profile) as server:
            outcome = teach(server, _spread_links(plan), MOVES_ON[change], hog)
        header("Huge job", "Its time", f"Others' {change}: p50 / p95", "Their longest wait")
        for name, times in spans.items():
            waits = [w for w in outcome.waits if any(a <= w.due < b for a, b in times)]
            taken = statistics.median(end - start for start, end in times)
            row(name, duration(taken), _latency(waits), _longest(waits))
        name = f"All three (peak memory {outcome.megabytes:.0f} MB)"
        row(name, "", _latency(outcome.waits), _longest(outcome.waits))
        server.print_profile()


def soak(plan: Plan) -> None:
    """20 minutes in which 30 students each stay about a minute, and another takes the seat."""
    with app_server() as server:
        asyncio.run(_soak(server, plan))


async def _soak(server: Server, plan: Plan) -> None:
    random, file, waits = Random(3), _csv(10**5), []
    start, seconds, visits = time.monotonic(), plan.seconds or 1200, itertools.count()

    async def seat(page: str) -> None:
        await asyncio.sleep(random.uniform(0, 10))
        while time.monotonic() < start + seconds:
            visitor = Random(next(visits))
            async with open_tab(server.address, own_link(page, visitor)) as tab:
                if tab.find("file_uploader") and visitor.random() < 0.25:
                    await _upload(tab, file)
                    continue
                now = time.monotonic()
                stay = Lesson(now, min(now + visitor.uniform(30, 90), start + seconds))
                await Student(tab, visitor, moves_on=0.25).work(stay, waits.append)

    header("Minute", "Server MB", "Threads", "Changes", "p50 / p95")
    async with asyncio.TaskGroup() as group:
        for page in itertools.islice(itertools.cycle(plan.pages), plan.students or 30):
            group.create_task(seat(page))
        for second in [*range(60, int(seconds), 60), seconds]:
            await asyncio.sleep(start + second - time.monotonic())
            memory, threads = f"{server.megabytes():.0f}", server.process.num_threads()
            row(f"{second / 60:.3g}", memory, threads, len(waits), _latency(waits))
            waits.clear()
    print(f"\n{next(visits)} visits in all.")


def _compare(plan: Plan, links: list[str]) -> dict[str, Outcome]:
    """Our two kinds of change beside the plain page, each on a new server."""

    def lesson(_: str) -> object:
        return asyncio.sleep(plan.seconds or 30)

    def report(name: str, outcome: Outcome) -> None:
        ratio = percentile(plain.waits, 95) / percentile(outcome.waits, 95) if plain else None
        gain = f"{ratio:.3g}×" if ratio else ""
        cpu = duration(outcome.server_cpu), duration(outcome.client_cpu)
        row(name, _latency(outcome.waits), gain, *cpu, f"{outcome.megabytes:.0f}")

    plain, outcomes, servers = None, {}, []
    columns = "p50 / p95", "p95 speed-up", "Server CPU a change", "Client CPU a change", "Peak MB"
    header(f"{len(links)} students", *columns)
    if plan.plain:
        with plain_server() as server:
            report("Plain page", plain := teach(server, [""] * len(links), 1, lesson))
    for change in plan.changes:
        with app_server(plan.profile) as server:
            outcomes[change] = teach(server, links, MOVES_ON[change], lesson)
        report(change.capitalize(), outcomes[change])
        servers.append(server)
    for server in servers:
        server.print_profile()
    return outcomes


def _spread_links(plan: Plan) -> list[str]:
    random, pages = Random(4), itertools.cycle(plan.pages)
    return [own_link(next(pages), random) for _ in range(plan.students or 30)]


def _csv(rows: int) -> bytes:
    return survey(rows, 4, 4).to_csv(index=False).encode()


async def _upload(tab: Tab, file: bytes) -> None:
    await tab.upload("survey.csv", file)
    if not (tab.has_a_chart() and "c3" in str(tab.place("picture"))):
        raise PageError("The uploaded file's categories are not in a chart.")


def _latency(waits: list[Wait]) -> str:
    return " / ".join(duration(percentile(waits, q)) for q in (50, 95)) if waits else ""


def _longest(waits: list[Wait]) -> str:
    return duration(percentile(waits, 100)) if waits else ""


PARTS = {part.__name__: part for part in (distribution, spread, heavy, soak)}


def main(parts: Sequence[str] = (), plan: Plan = Plan()) -> None:
    """The named parts, or all but the soak."""
    for name in parts or ("distribution", "spread", "heavy"):
        PARTS[name](plan)


@click.command(epilog="\n\n".join(f"{name}: {part.__doc__}" for name, part in PARTS.items()))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--students", type=click.IntRange(1))
@click.option("--seconds", type=click.FloatRange(1), help="30 by default, and 1200 for the soak.")
@click.option(
    "--change", "changes", multiple=True, type=click.Choice(MOVES_ON), default=Plan.changes
)
@click.option("--page", "pages", multiple=True, type=click.Choice(PAGES), default=[*PAGES])
@click.option("--plain/--no-plain", default=True, help="Whether to run the plain page too.")
@click.option("--profile", is_flag=True, help="List where the server spends its time (py-spy).")
def command(parts: Sequence[str], **plan: object) -> None:
    """Time a class of simulated students. With no part named, run all but the soak."""
    main(parts, Plan(**plan))


if __name__ == "__main__":
    command()
