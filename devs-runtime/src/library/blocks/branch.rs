use crate::Heap;
use crate::Wires;
use crate::prelude::*;
use std::collections::BTreeMap;

type Choose<T> = Box<dyn FnMut(&T, &mut RandomStream) -> usize>;

/// Sends each entity down one of several ways, at once.
///
/// | Port | |
/// |---|---|
/// | `input: T` | |
/// | `output: [T]` | The ways, from 0. Choosing one that has no wire is an error. |
/// | `left: [()]` | For [`shortest_queue`](Self::shortest_queue): an entity has left that way. |
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Branch::by(|age: &u32, _| usize::from(*age >= 18))).record_outputs();
/// sim.feed(0, |door| door.input.push(40))?;
/// sim.feed(1, |door| door.input.push(9))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(0), (1, 40)), (Time::new(1), (0, 9))]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
pub struct Branch<T> {
    #[input]
    input: T,
    #[input]
    left: [()],
    #[output(required)]
    output: [T],
    #[save(as_state)]
    rule: Rule<T>,
    #[state]
    passing: Vec<T>,
    #[wires]
    wires: Wires,
    #[random]
    rng: RandomStream,
    /// The entities sent each way.
    #[stat]
    pub sent: BTreeMap<usize, Counter>,
}

enum Rule<T> {
    Closure(Choose<T>),
    Random(Dist),
    InTurn { ways: usize, next: usize },
    Shortest(Loads),
    Invalid(String),
}

/// How many entities are in each way now.
struct Loads {
    by_way: Vec<usize>,
    /// Each `(load, way)`.
    least_first: Heap<(usize, usize)>,
}

impl Loads {
    fn new(by_way: Vec<usize>) -> Self {
        let mut least_first = Heap::default();
        by_way.iter().enumerate().for_each(|(way, &load)| least_first.insert((load, way), way));
        Self { by_way, least_first }
    }

    fn set(&mut self, way: usize, load: usize) {
        self.by_way[way] = load;
        self.least_first.remove(way);
        self.least_first.insert((load, way), way);
    }
}

impl<T> Branch<T> {
    /// Sends each entity the way that `choose` gives.
    #[must_use]
    pub fn by(choose: impl FnMut(&T, &mut RandomStream) -> usize + 'static) -> Self {
        Self::build(Rule::Closure(Box::new(choose)))
    }

    /// Chooses way `i` with the `i`th probability. They must add up to 1.
    #[must_use]
    pub fn by_probability(probabilities: impl IntoIterator<Item = f64>) -> Self {
        const ROUNDING: f64 = 1e-6;
        let shares: Vec<f64> = probabilities.into_iter().collect();
        let total: f64 = shares.iter().sum();
        if !(shares.iter().all(|share| *share >= 0.0) && (total - 1.0).abs() <= ROUNDING) {
            return Self::build(Rule::Invalid(format!(
                "invalid probabilities {shares:?}: none may be negative, and they must add up to 1"
            )));
        }
        let ways = Dist::weighted((0..).map(f64::from).zip(shares.iter().copied()));
        Self::build(Rule::Random(ways)).with_ways(shares.len())
    }

    /// Chooses each of `ways` in turn, from 0.
    #[must_use]
    pub fn in_turn(ways: usize) -> Self {
        Self::build(Rule::InTurn { ways, next: 0 }).with_ways(ways)
    }

    /// Chooses the way that holds the fewest entities, waiting or in service, and the lowest of
    /// equals. It decides after the instant's departures.
    ///
    /// Wire every exit of way `i` back, `balked` and `reneged` included.
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// coupled! {
    ///     struct Tills {
    ///         #[input] shoppers: u32,
    ///         branch: Branch<u32> = Branch::shortest_queue(2),
    ///         till: [Server<u32>; 2] = |_| Server::new_with(1, |items: &u32, _| *items),
    ///     }
    ///     wires {
    ///         self.shoppers -> branch.input;
    ///         for i in 0..2 {
    ///             branch.output[i] -> till[i].input;
    ///             till[i].output.map(|_| ()) -> branch.left[i];
    ///         }
    ///     }
    /// }
    ///
    /// let mut sim = Simulation::new(Tills::new());
    /// for (time, items) in [(0, 50), (1, 2), (5, 2)] {
    ///     sim.feed(time, |tills| tills.shoppers.push(items))?;
    /// }
    /// sim.run()?;
    /// assert_eq!(sim.report().get("branch.sent[1].count"), Some(2.0));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[must_use]
    pub fn shortest_queue(ways: usize) -> Self {
        Self::build(Rule::Shortest(Loads::new(vec![0; ways]))).with_ways(ways)
    }

    /// The entities that are passing at this instant.
    pub fn entities(&self) -> impl Iterator<Item = &T> {
        self.passing.iter()
    }

    /// A way that nobody takes then counts as 0, not as missing.
    fn with_ways(mut self, ways: usize) -> Self {
        self.sent.extend((0..ways).map(|way| (way, Counter::default())));
        if ways == 0 {
            self.rule =
                Rule::Invalid("invalid number of ways: it must be positive, and is 0".into());
        }
        self
    }
}

impl<T: Message> Atomic for Branch<T> {
    fn start(&mut self, cx: &mut Cx) {
        if let Rule::Invalid(problem) = &self.rule {
            cx.fail(problem);
        }
        if let Rule::Shortest(loads) = &self.rule {
            let left = self.wires.input("left");
            if let Some(way) = (0..loads.by_way.len()).find(|&way| !left.is_wired_at(way)) {
                cx.fail(format_args!(
                    "`shortest_queue` must hear who leaves each way, so wire every exit of way \
                     {way} to `left[{way}]`, as in `till[{way}].output.map(|_| ()) -> \
                     branch.left[{way}]`"
                ));
            }
        }
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        for entity in self.passing.drain(..) {
            let way = match &mut self.rule {
                Rule::Closure(choose) => choose(&entity, &mut self.rng),
                Rule::Random(ways) => ways.sample(&mut self.rng) as usize,
                Rule::InTurn { ways, next } => std::mem::replace(next, (*next + 1) % *ways),
                Rule::Shortest(loads) => {
                    let ((load, way), _) = loads.least_first.first().expect("there is a way");
                    loads.set(way, load + 1);
                    way
                }
                Rule::Invalid(_) => unreachable!("`start` fails the run"),
            };
            self.sent.entry(way).or_default().increment();
            out.output.send_to(way, entity);
        }
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for (way, ()) in input.left.drain() {
            let Rule::Shortest(loads) = &mut self.rule else {
                return cx.fail("a message came on `left`, which only `shortest_queue` uses");
            };
            match loads.by_way.get(way) {
                Some(&load @ 1..) => loads.set(way, load - 1),
                _ => cx.fail(format_args!("more have left way {way} than were sent there")),
            }
        }
        self.passing.extend(input.input.drain());
        match self.rule {
            _ if self.passing.is_empty() => {}
            Rule::Shortest(_) => cx.settle(),
            _ => cx.hold(0),
        }
    }
}

#[cfg(feature = "serde")]
impl<T> crate::save::SaveFields for Rule<T> {
    fn save(&self, saver: &mut crate::save::Saver) {
        match self {
            Self::Closure(choose) => saver.closure("by", &**choose),
            Self::Random(ways) => saver.parameter("probabilities", ways),
            Self::InTurn { ways, next } => {
                saver.parameter("ways", ways);
                saver.state("next", next);
            }
            Self::Shortest(loads) => {
                saver.parameter("ways", &loads.by_way.len());
                saver.state("loads", &loads.by_way);
            }
            Self::Invalid(_) => unreachable!("`start` fails the run"),
        }
    }

    fn restore(&mut self, restorer: &mut crate::save::Restorer<'_>) {
        match self {
            Self::InTurn { next, .. } => restorer.state("next", next),
            Self::Shortest(loads) => {
                restorer.state("loads", &mut loads.by_way);
                *loads = Loads::new(std::mem::take(&mut loads.by_way));
            }
            _ => {}
        }
    }
}
