//! Random programs do what a plain event loop does with them.
//!
//! A program sleeps for a random time before each action, so no two events coincide.

use crate::support::*;
use devs_runtime::rand::SeedableRng;
use devs_runtime::rand::rngs::Xoshiro256PlusPlus as Dice;
use devs_runtime::{ErrorKind, prelude::*, process::*};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

const UNITS: [usize; 2] = [2, 3];
const TANK: u32 = 6;
const PLACES: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Action {
    Acquire { desk: usize, units: usize, priority: u32 },
    ReleaseLatest,
    Pour(u32),
    Draw(u32),
    Put(u32),
    Take,
    TakeEven,
    Cancel(usize),
}

#[derive(Clone, Copy, Debug)]
struct Step {
    sleep: Time,
    action: Action,
    patience: Time,
}

/// The time, the program, and the item taken, or 0; or `None` if the step gave up.
type Log = Vec<(Time, usize, Option<u32>)>;

fn any_programs(dice: &mut Dice) -> Vec<Vec<Step>> {
    let count = dice.random_range(2..9);
    let mut any_step = |own: usize| {
        let action = match dice.random_range(0..20) {
            0..6 => {
                let (desk, units) = (dice.random_range(0..2), dice.random_range(1..3));
                Action::Acquire { desk, units, priority: dice.random_range(0..3) }
            }
            6..9 => Action::ReleaseLatest,
            9..11 => Action::Pour(dice.random_range(1..5)),
            11..13 => Action::Draw(dice.random_range(1..5)),
            13..16 => Action::Put(dice.random_range(1..100)),
            16..18 => Action::Take,
            18 => Action::TakeEven,
            _ => Action::Cancel((own + dice.random_range(1..count)) % count),
        };
        let sleep = Time::new(dice.random_range(0.1..2.0));
        let patience = Time::new(dice.random_range(0.1..6.0));
        Step { sleep, action, patience: if dice.random_bool(0.8) { patience } else { Time::NEVER } }
    };
    (0..count).map(|own| (0..12).map(|_| any_step(own)).collect()).collect()
}

fn as_processes(programs: Vec<Vec<Step>>) -> Log {
    let (log, tasks) = (Rc::new(RefCell::new(Log::new())), Rc::new(RefCell::new(Vec::new())));
    let (shared_log, shared_tasks) = (Rc::clone(&log), Rc::clone(&tasks));
    let desks = Vec::from(UNITS.map(Resource::new));
    let setup = Setup { desks, tank: Stock::new(TANK, 0), rack: Store::new(PLACES) };
    let mut sim = setup.with(move |lab| {
        for (number, steps) in programs.into_iter().enumerate() {
            let (log, tasks) = (Rc::clone(&shared_log), Rc::clone(&shared_tasks));
            let task = lab.spawn(async move |lab| {
                let mut held = Vec::new();
                for Step { sleep, action, patience } in steps {
                    lab.wait(sleep).await;
                    let outcome = lab.timeout(patience, act(lab, action, &mut held, &tasks)).await;
                    log.borrow_mut().push((lab.now(), number, outcome));
                }
            });
            shared_tasks.borrow_mut().push(Some(task));
        }
    });
    if let Err(error) = sim.run() {
        assert_eq!(error.kind(), ErrorKind::Deadlock, "{error}");
    }
    log.take()
}

async fn act(
    lab: &Lab,
    action: Action,
    held: &mut Vec<Claim>,
    tasks: &RefCell<Vec<Option<Task>>>,
) -> u32 {
    match action {
        Action::Acquire { desk, units, priority } => {
            held.push(lab.desks[desk].acquire().units(units).priority(priority).await);
        }
        Action::ReleaseLatest => drop(held.pop()),
        Action::Pour(amount) => lab.tank.put(amount).await,
        Action::Draw(amount) => lab.tank.take(amount).await,
        Action::Put(item) => lab.rack.put(item).await,
        Action::Take => return lab.rack.take().await,
        Action::TakeEven => return lab.rack.take_if(|item| item % 2 == 0).await,
        Action::Cancel(other) => {
            let task = tasks.borrow_mut()[other].take();
            task.into_iter().for_each(Task::cancel);
        }
    }
    0
}

#[derive(Default)]
struct Reference {
    now: Time,
    /// The steps that each program has left.
    programs: Vec<VecDeque<Step>>,
    /// When each next wakes or gives up.
    due: Vec<Time>,
    /// The programs that are waiting, in order of arrival.
    waiting: Vec<usize>,
    /// Each program's `(desk, units)`.
    held: Vec<Vec<(usize, usize)>>,
    level: u32,
    rack: Vec<u32>,
    log: Log,
}

impl Reference {
    fn run(programs: &[Vec<Step>]) -> Log {
        let mut this = Self {
            programs: programs.iter().map(|steps| steps.iter().copied().collect()).collect(),
            due: programs.iter().map(|steps| steps[0].sleep).collect(),
            held: vec![Vec::new(); programs.len()],
            ..Self::default()
        };
        loop {
            let (now, program) = this.due.iter().copied().zip(0..).min().unwrap();
            if now == Time::NEVER {
                return this.log;
            }
            this.now = now;
            if this.waiting.contains(&program) {
                this.end_step(program, None);
            } else {
                this.due[program] = now + this.programs[program][0].patience;
                this.waiting.push(program);
            }
            while let Some((program, item)) = this.serve_one() {
                this.end_step(program, Some(item));
            }
        }
    }

    fn end_step(&mut self, program: usize, outcome: Option<u32>) {
        self.log.push((self.now, program, outcome));
        self.waiting.retain(|other| *other != program);
        self.programs[program].pop_front();
        match self.programs[program].front() {
            Some(next) => self.due[program] = self.now + next.sleep,
            None => self.end_program(program),
        }
    }

    fn end_program(&mut self, program: usize) {
        self.waiting.retain(|other| *other != program);
        (self.due[program], self.held[program]) = (Time::NEVER, Vec::new());
    }

    fn serve_one(&mut self) -> Option<(usize, u32)> {
        let waiting = self.waiting.clone();
        waiting.into_iter().find_map(|program| Some((program, self.attempt(program)?)))
    }

    fn attempt(&mut self, program: usize) -> Option<u32> {
        let action = |program: &usize| self.programs[*program][0].action;
        let own = action(&program);
        let rank_in_own_line = |other: &usize| match (own, action(other)) {
            (Action::Acquire { desk: own, .. }, Action::Acquire { desk, priority, .. }) => {
                (own == desk).then_some(priority)
            }
            (_, other) => {
                (std::mem::discriminant(&own) == std::mem::discriminant(&other)).then_some(0)
            }
        };
        let line = self.waiting.iter().filter(|other| rank_in_own_line(other).is_some());
        let is_first = line.min_by_key(|other| rank_in_own_line(other)) == Some(&program);
        match own {
            Action::Acquire { desk, units, .. } => {
                let holds = self.held.iter().flatten().filter(|hold| hold.0 == desk);
                let is_free = holds.map(|hold| hold.1).sum::<usize>() + units <= UNITS[desk];
                (is_first && is_free).then(|| self.held[program].push((desk, units)))?;
            }
            Action::ReleaseLatest => _ = self.held[program].pop(),
            Action::Pour(more) => {
                (is_first && self.level + more <= TANK).then(|| self.level += more)?
            }
            Action::Draw(less) => (is_first && self.level >= less).then(|| self.level -= less)?,
            Action::Put(item) => {
                (is_first && self.rack.len() < PLACES).then(|| self.rack.push(item))?
            }
            Action::Take | Action::TakeEven => {
                let suits = |item: &u32| matches!(own, Action::Take) || item.is_multiple_of(2);
                return Some(self.rack.remove(self.rack.iter().position(suits)?));
            }
            Action::Cancel(other) => self.end_program(other),
        }
        Some(0)
    }
}

#[test]
fn random_programs_agree_with_a_plain_event_loop() {
    let (mut done, mut given_up) = (0, 0);
    for seed in 0..1000 {
        let programs = any_programs(&mut Dice::seed_from_u64(seed));
        let [mut expected, mut found] = [Reference::run(&programs), as_processes(programs)];
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");
        given_up += found.iter().filter(|step| step.2.is_none()).count();
        done += found.len();
    }
    assert!(done > 20_000 && given_up > 3_000, "{done} steps, of which {given_up} gave up");
}
