//! Which of a coupled model's named children a step visits.

use crate::engine::agendas::{Agenda, Due, MemberSet, Transitions};

/// Chooses the children to visit.
pub trait ChildScheduler {
    const LEN: usize;
    /// Whether `collect` visits only the children that are due.
    const KNOWS_WHO_IS_DUE: bool;
    type Receivers: NoteReceivers;

    fn new() -> Self;

    fn receivers(&mut self) -> &mut Self::Receivers;

    /// `visit` gives a child's deadline; this returns the earliest.
    fn start(&mut self, visit: impl FnMut(usize) -> Due) -> Due;

    fn collect(&mut self, visit: impl FnMut(usize, &mut Self::Receivers));

    /// `visit` gives a child's deadline; this returns the earliest.
    fn transition(&mut self, now: Due, visit: impl FnMut(usize) -> Due) -> Due;
}

/// Notes the children that may have been sent something in this step.
pub trait NoteReceivers {
    fn note(&mut self, child: usize);
}

pub(super) const FEW: usize = devs_macros::few!();

/// Up to `FEW` children: all are visited, in straight-line code.
pub struct Few<const N: usize>;

/// Unrolled, so that the `match` on the child's number folds away.
macro_rules! for_each_of_few {
    ($child:ident < $count:expr => $body:expr) => {
        for_each_of_few!($child < $count => $body; 0 1 2 3 4 5 6 7)
    };
    ($child:ident < $count:expr => $body:expr; $($number:literal)*) => {{
        const { assert!($count <= [$($number),*].len()) };
        $(if const { $number < $count } {
            const $child: usize = $number;
            $body;
        })*
    }};
}

pub(super) use for_each_of_few;

impl<const N: usize> ChildScheduler for Few<N> {
    const LEN: usize = N;
    const KNOWS_WHO_IS_DUE: bool = false;
    type Receivers = Self;

    fn new() -> Self {
        Self
    }

    #[inline(always)]
    fn receivers(&mut self) -> &mut Self {
        self
    }

    fn start(&mut self, visit: impl FnMut(usize) -> Due) -> Due {
        (0..N).map(visit).fold(Due::NEVER, Due::earlier)
    }

    #[inline(always)]
    fn collect(&mut self, mut visit: impl FnMut(usize, &mut Self)) {
        for_each_of_few!(CHILD < N => visit(CHILD, self));
    }

    #[inline(always)]
    fn transition(&mut self, _: Due, mut visit: impl FnMut(usize) -> Due) -> Due {
        // Unlike `NEVER`, the compiler knows that this loses every comparison.
        let mut next = if N == 0 { Due::NEVER } else { Due::VACANT };
        for_each_of_few!(CHILD < N => next = next.earlier(visit(CHILD)));
        next
    }
}

impl<const N: usize> NoteReceivers for Few<N> {
    #[inline(always)]
    fn note(&mut self, _: usize) {}
}

/// More children: they have an agenda, as the members of an array do.
pub struct Many<const N: usize> {
    agenda: Agenda,
    receivers: MemberSet,
    deadlines: Box<[Due; N]>,
}

impl<const N: usize> ChildScheduler for Many<N> {
    const LEN: usize = N;
    const KNOWS_WHO_IS_DUE: bool = true;
    type Receivers = MemberSet;

    fn new() -> Self {
        let deadlines = Box::new([Due::NEVER; N]);
        Self { agenda: Agenda::new(N), receivers: MemberSet::new(N), deadlines }
    }

    #[inline(always)]
    fn receivers(&mut self) -> &mut MemberSet {
        &mut self.receivers
    }

    fn start(&mut self, visit: impl FnMut(usize) -> Due) -> Due {
        *self.deadlines = std::array::from_fn(visit);
        self.agenda.start(self.deadlines.iter().copied());
        self.agenda.next()
    }

    #[inline]
    fn collect(&mut self, mut visit: impl FnMut(usize, &mut MemberSet)) {
        /// Out of line, so that the code of all the children exists once.
        #[inline(never)]
        fn once(
            child: usize,
            receivers: &mut MemberSet,
            visit: &mut impl FnMut(usize, &mut MemberSet),
        ) {
            visit(child, receivers);
        }
        let mut visit = |child| once(child, &mut self.receivers, &mut visit);
        match self.agenda.open_alone() {
            Some(child) => visit(child),
            None => self.agenda.take_all_due().for_each(visit),
        }
    }

    #[inline]
    fn transition(&mut self, now: Due, mut visit: impl FnMut(usize) -> Due) -> Due {
        let children = Children { deadlines: &mut *self.deadlines, visit: &mut visit };
        self.agenda.run_transitions(now, self.agenda.next() == now, &mut self.receivers, children);
        self.agenda.next()
    }
}

impl NoteReceivers for MemberSet {
    #[inline]
    fn note(&mut self, child: usize) {
        self.insert(child);
    }
}

/// The guard charges no work for these. The model's text bounds their number, so the parent's one
/// charge covers them.
struct Children<'a, F> {
    deadlines: &'a mut [Due],
    visit: &'a mut F,
}

impl<F: FnMut(usize) -> Due> Transitions for Children<'_, F> {
    #[inline]
    fn reborrow(&mut self) -> impl Transitions {
        Children { deadlines: self.deadlines, visit: self.visit }
    }

    #[inline]
    fn len(&self) -> usize {
        self.deadlines.len()
    }

    /// Out of line, so that the code of all the children exists once.
    #[inline(never)]
    fn when_due(&mut self, child: usize) -> Due {
        self.deadlines[child] = (self.visit)(child);
        self.deadlines[child]
    }

    #[inline]
    fn on_input(&mut self, child: usize) -> (Due, Due) {
        (self.deadlines[child], self.when_due(child))
    }
}
