//! Parallel DEVS as plainly as it can be put: one list of atomic models, searched at every step,
//! and one list of wires. It uses nothing from the library.

use crate::behaviour::{Action, Behaviour, Journal, Letter, Method, View};
use crate::parts::{Kind, Part, Socket};
use std::collections::BTreeMap;

/// A time, and whether it waits for the instant to settle.
type Deadline = (i64, bool);

/// Sorts a bag. Each wire puts its sender's rank in front, and its own number behind.
type Rank = Vec<usize>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    In,
    Out,
}

struct Wire {
    to: (Socket, Side),
    map: u64,
    /// The sender's place, with the parent last, and its port's first mention.
    sender: [usize; 2],
}

pub struct Model {
    pub behaviour: Behaviour,
    /// A timed model has timers and its own `confluent`.
    timed: bool,
    last: i64,
    hold: Option<Deadline>,
    /// Keys and times, in the order set.
    timers: Vec<(u64, i64)>,
}

/// The run has had its share of the test's time. The step that found this out was not taken.
pub struct OutOfWork;

pub struct Interpreter {
    pub now: i64,
    pub steps: usize,
    /// By the root.
    pub sent: Vec<(i64, Letter)>,
    models: BTreeMap<usize, Model>,
    wires: BTreeMap<(Socket, Side), Vec<Wire>>,
    feeds: BTreeMap<i64, Vec<Letter>>,
    stopped: bool,
    work_left: usize,
    journal: Journal,
}

const ROOT: usize = 0;

impl Interpreter {
    pub fn new(root: &Part, journal: &Journal) -> Self {
        let mut interpreter = Self {
            now: 0,
            steps: 0,
            sent: Vec::new(),
            models: BTreeMap::new(),
            wires: BTreeMap::new(),
            feeds: BTreeMap::new(),
            stopped: false,
            work_left: 0,
            journal: journal.clone(),
        };
        interpreter.flatten(root);
        interpreter.work_left = 1500 + 12 * interpreter.models.len();
        interpreter
    }

    fn flatten(&mut self, part: &Part) {
        if let Kind::Plain | Kind::Timed = part.kind {
            let (behaviour, timed) = (part.behaviour(&self.journal), part.kind == Kind::Timed);
            self.models.insert(part.number, Model::start(behaviour, timed, 0));
        }
        for child in part.children.iter().flat_map(|(_, members)| members) {
            self.flatten(child);
        }
        let ends = || part.statements.iter().flat_map(|statement| [&statement.from, &statement.to]);
        for (statement, uses) in part.statements.iter().zip(&part.uses) {
            let [left, right] = [&statement.from, &statement.to].map(|end| {
                ends().position(|other| other.child == end.child && other.port == end.port).unwrap()
            });
            for (from, to) in uses.iter().flat_map(|&used| part.wires(statement, used)) {
                self.connect(part.number, from, left, to, statement.map);
                if statement.two_way {
                    self.connect(part.number, to, right, from, 0);
                }
            }
        }
    }

    fn connect(&mut self, parent: usize, from: Socket, mention: usize, to: Socket, map: u64) {
        let (side, place) =
            if from.0 == parent { (Side::In, usize::MAX) } else { (Side::Out, from.0) };
        let to = (to, if to.0 == parent { Side::Out } else { Side::In });
        self.wires.entry((from, side)).or_default().push(Wire {
            to,
            map,
            sender: [place, mention],
        });
    }

    pub fn feed(&mut self, time: i64, letter: Letter) {
        self.feeds.entry(time).or_default().push(letter);
    }

    fn next(&self) -> Option<Deadline> {
        let feeds = self.feeds.keys().map(|&time| (time, false));
        self.models.values().filter_map(Model::deadline).chain(feeds).min()
    }

    pub fn run(&mut self, limit: Option<i64>, inclusive: bool) -> Result<(), OutOfWork> {
        let within = |time| limit.is_none_or(|limit| time < limit || inclusive && time == limit);
        while self.next().is_some_and(|(time, _)| within(time)) {
            self.step()?;
            if self.stopped {
                return Ok(());
            }
        }
        self.now = limit.unwrap_or(self.now);
        Ok(())
    }

    pub fn step(&mut self) -> Result<(), OutOfWork> {
        let Some(step @ (now, _)) = self.next() else { return Ok(()) };
        let journal_len = self.journal.0.borrow().len();
        let mut bags = self.exchange(step).inspect_err(|OutOfWork| {
            self.journal.0.borrow_mut().truncate(journal_len);
        })?;
        (self.now, self.steps, self.stopped) = (now, self.steps + 1, false);
        self.sent.extend(bags.remove(&ROOT).into_iter().flatten().map(|letter| (now, letter)));
        for (number, model) in &mut self.models {
            self.stopped |= model.transition(step, bags.remove(number).unwrap_or_default());
        }
        Ok(())
    }

    /// Gives what reaches each atomic model in this step, and what leaves the root.
    fn exchange(&mut self, step: Deadline) -> Result<BTreeMap<usize, Vec<Letter>>, OutOfWork> {
        let mut travelling: Vec<((Socket, Side), u64, Rank)> = Vec::new();
        let mut post = |model, side, letters: Vec<Letter>| {
            for (place, Letter { port, value }) in letters.into_iter().enumerate() {
                travelling.push((((model, port), side), value, vec![place]));
            }
        };
        post(ROOT, Side::In, self.feeds.remove(&step.0).unwrap_or_default());
        let mut work = 1 + self.models.len() / 16;
        for (&number, model) in &mut self.models {
            if model.deadline() == Some(step) {
                let view = model.view(Method::Output, step.0, model.due_timers(step.0), Vec::new());
                post(number, Side::Out, model.behaviour.output(View { remaining: None, ..view }));
                work += 1;
            }
        }

        let mut arrived = Vec::new();
        while let Some((at @ ((model, port), side), value, rank)) = travelling.pop() {
            if side == Side::In && self.models.contains_key(&model)
                || (model, side) == (ROOT, Side::Out)
            {
                arrived.push(((model, port.bag(), rank), Letter { port, value }));
                continue;
            }
            for (number, wire) in self.wires.get(&at).into_iter().flatten().enumerate() {
                travelling.push((
                    wire.to,
                    value ^ wire.map,
                    [&wire.sender, &*rank, &[number]].concat(),
                ));
                work += 1;
            }
            if work > self.work_left {
                break;
            }
        }
        self.work_left = self.work_left.checked_sub(work).ok_or(OutOfWork)?;

        arrived.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mut bags = BTreeMap::<_, Vec<_>>::new();
        for ((model, ..), letter) in arrived {
            bags.entry(model).or_default().push(letter);
        }
        Ok(bags)
    }
}

impl Model {
    pub fn start(behaviour: Behaviour, timed: bool, now: i64) -> Self {
        let mut model = Self { behaviour, timed, last: now, hold: None, timers: Vec::new() };
        model.call(Method::Start, now, Vec::new(), Vec::new());
        model
    }

    pub fn deadline(&self) -> Option<Deadline> {
        let mut earliest = self.hold;
        for &(_, time) in &self.timers {
            earliest = Some(earliest.map_or((time, false), |other| other.min((time, false))));
        }
        earliest
    }

    fn due_timers(&self, now: i64) -> Vec<u64> {
        self.timers.iter().filter(|&&(_, time)| time == now).map(|&(key, _)| key).collect()
    }

    pub fn view(&self, method: Method, now: i64, due_timers: Vec<u64>, input: Vec<Letter>) -> View {
        let remaining = self.hold.map(|(time, _)| time - now);
        View { method, now, elapsed: now - self.last, remaining, due_timers, input }
    }

    /// Says whether the model stopped the run.
    pub fn transition(&mut self, step @ (now, _): Deadline, input: Vec<Letter>) -> bool {
        if self.deadline() != Some(step) {
            return !input.is_empty() && self.call(Method::External, now, Vec::new(), input);
        }
        let due = self.due_timers(now);
        self.timers.retain(|&(_, time)| time != now);
        self.hold.take_if(|hold| *hold == step);
        if input.is_empty() {
            self.call(Method::Internal, now, due, input)
        } else if self.timed {
            self.call(Method::Confluent, now, due, input)
        } else {
            self.call(Method::Internal, now, due, Vec::new())
                | self.call(Method::External, now, Vec::new(), input)
        }
    }

    fn call(&mut self, method: Method, now: i64, due_timers: Vec<u64>, input: Vec<Letter>) -> bool {
        let mut stopped = false;
        for action in self.behaviour.transition(self.view(method, now, due_timers, input)) {
            match action {
                Action::Hold(delay) => self.hold = Some((now + delay, false)),
                Action::HoldUntil(time) => self.hold = Some((time, false)),
                Action::Passivate => self.hold = None,
                Action::Settle => self.hold = Some((now, true)),
                Action::Stop => stopped = true,
                Action::CancelTimer(key) => self.timers.retain(|&(other, _)| other != key),
                Action::SetTimer(key, delay) if self.timed => {
                    self.timers.retain(|&(other, _)| other != key);
                    self.timers.push((key, now + delay));
                }
                Action::SetTimer(..) => {}
            }
        }
        self.last = now;
        stopped
    }
}
