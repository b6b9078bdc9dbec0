"""The `harbour` example, in SimPy. Times are in hours."""

import argparse
import random
import statistics

import simpy
from scipy import stats
from simpy.events import ProcessGenerator


class Harbour:
    def __init__(self, berths: int, ships_per_hour: float, seed: int) -> None:
        self.env = simpy.Environment()
        self.berths = simpy.Resource(self.env, berths)
        self.cranes = simpy.Resource(self.env, 2)
        self.tug = simpy.PreemptiveResource(self.env, 1)
        self.tank = simpy.Container(self.env, capacity=400)
        self.ships = random.Random(f"ships {seed}")
        self.weather = random.Random(f"weather {seed}")
        self.in_port: list[float] = []
        self.berth_waits: list[float] = []
        self.env.process(self.arrivals(ships_per_hour))
        self.env.process(self.storms())
        self.env.process(self.refinery())

    def arrivals(self, rate: float) -> ProcessGenerator:
        while True:
            yield self.env.timeout(self.ships.expovariate(rate))
            self.env.process(self.visit(self.ships.uniform(60, 140)))

    def visit(self, cargo: float) -> ProcessGenerator:
        came = self.env.now
        with self.berths.request() as berth:
            yield berth
            self.berth_waits.append(self.env.now - came)
            yield from self.tow(priority=2)
            with self.cranes.request() as crane:
                yield crane
                yield self.env.timeout(cargo / 10)
                yield self.tank.put(cargo)
            yield from self.tow(priority=1)
        self.in_port.append(self.env.now - came)

    def tow(self, priority: int) -> ProcessGenerator:
        left = 1.0
        while True:
            with self.tug.request(priority, preempt=False) as tug:
                yield tug
                began = self.env.now
                try:
                    yield self.env.timeout(left)
                    return
                except simpy.Interrupt:
                    left -= self.env.now - began
                    priority = 0  # After a storm, this tow goes on before any other.

    def storms(self) -> ProcessGenerator:
        while True:
            yield self.env.timeout(self.weather.expovariate(1 / 48))
            with self.tug.request(priority=-1) as tug:
                yield tug
                yield self.env.timeout(self.weather.uniform(2, 6))

    def refinery(self) -> ProcessGenerator:
        while True:
            yield self.env.timeout(1)
            if self.tank.level >= 13:
                yield self.tank.get(13)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--berths", type=int, default=3, help="places to moor")
    parser.add_argument("--ships-per-hour", type=float, default=0.1, help="mean rate")
    parser.add_argument("--replications", type=int, default=10)
    args = parser.parse_args()

    means: dict[str, list[float]] = {"in_port.mean": [], "berths.wait.mean": []}
    for seed in range(args.replications):
        harbour = Harbour(args.berths, args.ships_per_hour, seed)
        harbour.env.run(until=8760)
        means["in_port.mean"].append(statistics.fmean(harbour.in_port))
        means["berths.wait.mean"].append(statistics.fmean(harbour.berth_waits))
    for name, values in means.items():
        half_width = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
        print(f"{name} {statistics.fmean(values):.3f} ± {half_width:.3f}")


if __name__ == "__main__":
    main()
