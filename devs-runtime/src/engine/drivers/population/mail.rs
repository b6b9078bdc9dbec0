//! Where wires end in a population: at its members, or at its own `add` and `remove`.

use super::directory::Directory;
use crate::engine::agendas::MemberSet;
use crate::engine::drivers::{InputsOf, Slot};
use crate::engine::routing::{Choice, Living, Own, Receiver, Vacancy};
use crate::{Bag, BagArray, Model};
use std::cell::RefCell;
use std::rc::Rc;

pub struct PopulationMail<M: Model, T> {
    /// These two are by place.
    pub(super) slots: Vec<Slot<M>>,
    pub(super) is_alive: Vec<bool>,
    pub(super) receivers: MemberSet,
    pub(super) directory: Rc<RefCell<Directory>>,
    pub(super) keyed: KeyedRequests<T>,
    pub(super) unkeyed: UnkeyedRequests<T>,
}

/// The ports `add[key]` and `remove[key]`.
pub struct KeyedRequests<T> {
    pub add: BagArray<T>,
    pub remove: BagArray<()>,
}

/// The port `add`, which leaves the key to the population.
pub struct UnkeyedRequests<T> {
    pub add: Bag<T>,
}

impl<M: Model, T> PopulationMail<M, T> {
    #[inline(always)]
    pub fn keyed(&mut self) -> Own<'_, KeyedRequests<T>> {
        Own(&mut self.keyed)
    }

    #[inline(always)]
    pub fn unkeyed(&mut self) -> Own<'_, UnkeyedRequests<T>> {
        Own(&mut self.unkeyed)
    }

    #[inline(always)]
    pub(super) fn has_requests(&self) -> bool {
        !(self.unkeyed.add.is_empty() && self.keyed.add.is_empty() && self.keyed.remove.is_empty())
    }
}

impl<M: Model, T> Receiver for PopulationMail<M, T> {
    type Ports = InputsOf<M>;

    #[inline(always)]
    fn count(&self) -> usize {
        self.directory.borrow().places.len()
    }

    #[inline(always)]
    fn locate(&self, key: usize) -> Result<usize, Vacancy> {
        self.directory.borrow().locate(key)
    }

    #[inline(always)]
    fn member(&mut self, place: usize) -> &mut InputsOf<M> {
        self.receivers.insert(place);
        &mut self.slots[place].inputs
    }
}

impl<M: Model, T> Choice<PopulationMail<M, T>> for Living {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each(self, mail: &mut PopulationMail<M, T>, mut visit: impl FnMut(&mut InputsOf<M>, bool)) {
        let Some(last) = mail.is_alive.iter().rposition(|&is_alive| is_alive) else { return };
        for place in 0..last {
            if mail.is_alive[place] {
                visit(mail.member(place), false);
            }
        }
        visit(mail.member(last), true);
    }
}
