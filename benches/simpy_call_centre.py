"""The `call_centre` example, in SimPy. Times are in seconds."""

import argparse
import random
import statistics

import simpy
from scipy import stats
from simpy.events import ProcessGenerator


class Group(simpy.Resource):
    """Agents who work in shifts. SimPy has no public way to change a capacity."""

    def __init__(self, env: simpy.Environment, early: int, peak: int, late: int):
        super().__init__(env, early)
        env.process(self.follow([(5400, peak), (9000, late)]))

    def follow(self, shifts: list[tuple[int, int]]) -> ProcessGenerator:
        for start, agents in shifts:
            yield self._env.timeout(start - self._env.now)
            self._capacity = agents
            for _ in range(agents):
                self._trigger_put(None)


class CallCentre:
    def __init__(self, overflow_after: float, retry_share: float, seed: int) -> None:
        self.env = simpy.Environment()
        self.overflow_after = overflow_after
        self.retry_share = retry_share
        self.sales = Group(self.env, 2, 4, 3)
        self.support = Group(self.env, 4, 8, 6)
        self.all_round = Group(self.env, 1, 2, 1)
        self.rng = random.Random(seed)
        self.answered_in_time: list[bool] = []
        self.env.process(self.arrivals())

    def arrivals(self) -> ProcessGenerator:
        for rate in (0.03, 0.06, 0.045):
            end = self.env.now + 3600
            while self.env.now + (gap := self.rng.expovariate(rate)) < end:
                yield self.env.timeout(gap)
                self.env.process(self.call(random.Random(self.rng.random())))
            yield self.env.timeout(end - self.env.now)

    def call(self, rng: random.Random) -> ProcessGenerator:
        is_sale = rng.random() < 0.4
        own, mean_talk = (self.sales, 180) if is_sale else (self.support, 240)
        talk, patience = rng.expovariate(1 / mean_talk), rng.expovariate(1 / 120)
        while True:
            came = self.env.now
            gives_up = self.env.timeout(patience)
            requests = [own.request()]
            yield requests[0] | gives_up | self.env.timeout(self.overflow_after)
            if not requests[0].triggered and not gives_up.processed:
                requests.append(self.all_round.request())
                yield self.env.any_of([*requests, gives_up])
            agent = next((request for request in requests if request.triggered), None)
            for request in requests:
                if request is not agent:
                    request.cancel()
                    request.resource.release(request)
            self.answered_in_time.append(bool(agent) and self.env.now <= came + 20)
            if agent:
                with agent:
                    yield self.env.timeout(talk)
                return
            if rng.random() >= self.retry_share:
                return
            yield self.env.timeout(rng.expovariate(1 / 300))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--overflow-after", type=float, default=20, help="a wait")
    parser.add_argument("--retry-share", type=float, default=0.3, help="who try again")
    parser.add_argument("--replications", type=int, default=100)
    args = parser.parse_args()

    shares = []
    for seed in range(args.replications):
        centre = CallCentre(args.overflow_after, args.retry_share, seed)
        centre.env.run()
        shares.append(statistics.fmean(centre.answered_in_time))
    half_width = stats.t.ppf(0.975, len(shares) - 1) * stats.sem(shares)
    print(f"answered_in_time.mean {statistics.fmean(shares):.4f} ± {half_width:.4f}")


if __name__ == "__main__":
    main()
