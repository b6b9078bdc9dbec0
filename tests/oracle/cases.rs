//! Random models and random ways to run them. Each part shrinks towards doing nothing.

use crate::behaviour::{INDICES, Letter, Port, Temper};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub struct Case {
    pub design: Design,
    pub calls: Vec<Call>,
}

/// A call on the simulation. Its time is a gap in ticks from the clock.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Step,
    Until(i64),
    Before(i64),
    Feed(i64, Letter),
    Run,
}

/// The choices for one coupled model.
#[derive(Clone, Debug)]
pub struct Design {
    /// For the children in turn.
    pub tempers: Vec<Temper>,
    pub row: usize,
    pub crew: usize,
    pub maybe: bool,
    pub nets: Vec<Design>,
    /// How many times `nets` is repeated.
    pub copies: usize,
    pub inner: Option<Box<Design>>,
    pub wide: Option<Box<Design>>,
    pub picks: Vec<Pick>,
}

impl Design {
    pub fn net_count(&self) -> usize {
        self.nets.len() * self.copies
    }
}

/// Wires for one `for`: from `count` neighbouring members, each at `indices` indices of its port,
/// to members `stride` apart.
#[derive(Clone, Debug)]
pub struct Pick {
    pub statement: usize,
    pub from: usize,
    pub to: usize,
    pub count: usize,
    pub stride: usize,
    pub i: usize,
    pub j: usize,
    pub indices: usize,
}

pub fn case() -> impl Strategy<Value = Case> {
    let small = || prop_oneof![0..4usize, 0..12usize];
    let medium = move || prop_oneof![4 => small(), 2 => 30..70usize, 1 => 120..200usize];
    let leaf = || design(small(), small(), Just(Vec::new()), Just(1), Just(None));
    let nested = leaf().prop_recursive(3, 8, 2, move |inner| {
        design(medium(), small(), vec(inner.clone(), 0..3), Just(1), weighted(0.5, inner))
    });
    let flat = |row| design(row, medium(), Just(Vec::new()), Just(1), Just(None));
    let designs = prop_oneof![
        24 => nested,
        20 => flat(medium().boxed()),
        3 => flat((500..1200usize).boxed()),
        2 => design(small(), small(), vec(leaf(), 1..3), 17..40usize, Just(None)),
        1 => flat((4097..4400usize).boxed()),
    ];
    (designs, vec(call(), 1..25)).prop_map(|(design, calls)| Case { design, calls })
}

fn design(
    row: impl Strategy<Value = usize> + 'static,
    crew: impl Strategy<Value = usize> + 'static,
    nets: impl Strategy<Value = Vec<Design>> + 'static,
    copies: impl Strategy<Value = usize> + 'static,
    inner: impl Strategy<Value = Option<Design>> + 'static,
) -> BoxedStrategy<Design> {
    let bare = || {
        (vec(temper(), 1..4), any::<bool>(), vec(pick(), 0..24), 0..5usize).prop_map(
            |(tempers, maybe, picks, row)| {
                let (nets, inner, wide) = (Vec::new(), None, None);
                Design { tempers, row, crew: 0, maybe, nets, copies: 1, inner, wide, picks }
            },
        )
    };
    (bare(), row, crew, nets, copies, inner, weighted(0.25, bare()))
        .prop_map(|(bare, row, crew, nets, copies, inner, wide)| {
            let (inner, wide) = (inner.map(Box::new), wide.map(Box::new));
            Design { row, crew, nets, copies, inner, wide, ..bare }
        })
        .boxed()
}

pub fn temper() -> impl Strategy<Value = Temper> {
    let often = || select(&[0, 2, 32, 60, 64, 64][..]);
    let seldom = || select(&[0, 0, 0, 2, 12, 40][..]);
    let delays = (select(&[1, 1, 2, 10][..]), select(&[0, 0, 1, 3, 30, 1000, 100_000][..]));
    let acts = (select(&[0, 1, 8, 64, 64, 64][..]), often(), often());
    let habits = ([seldom(), seldom(), seldom(), seldom()], select(&[0, 0, 0, 0, 0, 1][..]));
    let sends = [often(), seldom(), often(), often()];
    (0..1000u64, delays, acts, habits, sends).prop_map(|(seed, delays, acts, habits, sends)| {
        let ((shortest, spread), (starts, carries_on, heeds_input)) = (delays, acts);
        let ([cancels, zero_delay, settles, uses_timers], stops) = habits;
        Temper {
            seed,
            shortest,
            spread,
            starts,
            carries_on,
            heeds_input,
            cancels,
            zero_delay,
            settles,
            uses_timers,
            stops,
            sends,
        }
    })
}

fn pick() -> impl Strategy<Value = Pick> {
    // The first statements are within an array, where the scheduler has most to do.
    let statement = prop_oneof![1 => 0..4usize, 3 => 0..100usize];
    let member = || prop_oneof![Just(0), 0..5000usize];
    let index = || prop_oneof![Just(0), 0..INDICES.len()];
    let count = prop_oneof![1..4usize, 1..100usize, Just(usize::MAX)];
    let stride = prop_oneof![0..3usize, 0..500usize];
    (statement, member(), member(), count, stride, index(), index(), 1..5usize).prop_map(
        |(statement, from, to, count, stride, i, j, indices)| Pick {
            statement,
            from,
            to,
            count,
            stride,
            i,
            j,
            indices,
        },
    )
}

fn call() -> impl Strategy<Value = Call> {
    let gap = || prop_oneof![4 => 0..3i64, 4 => 0..30i64, 1 => 0..3000i64];
    let bus = select(&INDICES[..]).prop_map(Port::Bus);
    let port = prop_oneof![Just(Port::X), Just(Port::Link), bus];
    let letter = (port, 0..1000u64).prop_map(|(port, value)| Letter { port, value });
    prop_oneof![
        6 => Just(Call::Step),
        4 => gap().prop_map(Call::Until),
        4 => gap().prop_map(Call::Before),
        8 => (gap(), letter).prop_map(|(gap, letter)| Call::Feed(gap, letter)),
        1 => Just(Call::Run),
    ]
}
