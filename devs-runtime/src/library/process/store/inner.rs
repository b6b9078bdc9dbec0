//! Whose turn it is at a `Store`.

use super::items::{Items, Key};
use crate::ErrorKind;
use crate::library::process::in_turn::{Errand, Queue};
use crate::library::process::runtime::{Facility, Link, Progress, Round, Subject};
use crate::library::queueing::{Turn, rank};
use crate::prelude::*;
use crate::stats::{Reporter, Statistic};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

type Priority<T> = Box<dyn Fn(&T) -> f64>;
type Matches<T> = Box<dyn Fn(&T) -> bool>;

pub(in crate::library::process) struct Inner<T> {
    pub(super) link: Link,
    places: usize,
    priority: Option<Priority<T>>,
    items: RefCell<Items<T>>,
    items_put: Cell<u64>,
    /// A port has no statistics.
    stock: Option<RefCell<Level>>,
    takers: RefCell<Queue<Wanted<T>>>,
    putters: RefCell<Queue<()>>,
    /// The taker that has been woken, and its item. Nobody else takes until it has.
    called: Cell<Option<(u64, Key)>>,
}

pub(super) struct Wanted<T> {
    matches: Option<Matches<T>>,
    /// No item up to this number matches, so those are not tested again.
    seen: Cell<u64>,
}

impl<T> Inner<T> {
    pub(super) fn new(places: Option<usize>, priority: Option<Priority<T>>, is_port: bool) -> Self {
        let items = match priority {
            Some(_) => Items::ByRank(Default::default()),
            None => Items::InOrder(Default::default()),
        };
        Self {
            link: Link::default(),
            places: places.unwrap_or(usize::MAX),
            priority,
            items: RefCell::new(items),
            items_put: Cell::new(0),
            stock: (!is_port).then(RefCell::default),
            takers: Queue::new(!is_port),
            putters: Queue::new(places.is_some()),
            called: Cell::new(None),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.items.borrow().len()
    }

    #[inline(always)]
    pub(super) fn insert(&self, item: T) {
        let rank = self.priority.as_ref().map_or(Ok(0), |priority| rank(priority(&item)));
        let rank = rank.unwrap_or_else(|problem| {
            self.link.executor().fail(ErrorKind::Model, problem);
            0
        });
        self.items_put.set(self.items_put.get() + 1);
        self.items.borrow_mut().insert((rank, self.items_put.get()), item);
        self.record_stock();
    }

    #[inline(always)]
    fn record_stock(&self) {
        if let Some(stock) = &self.stock {
            stock.borrow_mut().set_at(self.len(), self.link.executor().now());
        }
    }

    #[inline(always)]
    fn find(&self, matches: Option<&Matches<T>>, seen: u64) -> Option<Key> {
        match matches {
            None => self.items.borrow().first(),
            Some(matches) => self.items.borrow().find(seen, matches),
        }
    }

    /// The first taker for whom there is an item, unless one has been called already.
    #[inline(always)]
    fn next_taker(&self) -> Option<(u64, Key)> {
        if self.takers.borrow().waiting.is_empty() || self.called.get().is_some() || self.len() == 0
        {
            return None;
        }
        self.match_taker()
    }

    #[inline(never)]
    fn match_taker(&self) -> Option<(u64, Key)> {
        self.takers.borrow().waiting.iter().find_map(|(serial, taker)| {
            let key = self.find(taker.wish.matches.as_ref(), taker.wish.seen.get());
            if key.is_none() {
                taker.wish.seen.set(self.items_put.get());
            }
            Some((*serial, key?))
        })
    }

    #[inline(always)]
    fn call_taker(&self) -> bool {
        let Some((serial, key)) = self.next_taker() else { return false };
        self.called.set(Some((serial, key)));
        self.link.executor().wake(self.takers.borrow().waiting[&serial].wait);
        true
    }

    #[inline(always)]
    pub(super) fn call_next(&self) {
        match self.priority {
            Some(_) => self.link.contest(),
            None => _ = self.call_taker(),
        }
        if let Some((_, putter)) = self.putters.borrow().first()
            && self.len() < self.places
        {
            self.link.executor().wake(putter.wait);
        }
    }
}

impl<T> Facility for Inner<T> {
    fn link(&self) -> &Link {
        &self.link
    }

    fn start(self: Rc<Self>) -> Result<(), String> {
        if self.places == 0 { Err("it must have at least one place".into()) } else { Ok(()) }
    }

    fn reset_statistics(&self) {
        self.stock.iter().for_each(|stock| stock.borrow_mut().reset());
        self.takers.borrow_mut().reset_statistics();
        self.putters.borrow_mut().reset_statistics();
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        let Some(stock) = &self.stock else {
            if self.len() > 0 {
                report.remark(format_args!("messages on `{name}` are still unread"));
            }
            return;
        };
        stock.borrow().report(&format!("{name}.stock"), report);
        // Those who wait at an empty store are idle, and not held up.
        self.takers.borrow().report(&format!("{name}."), None, report);
        let putting = format!("still waiting for room in `{name}`");
        self.putters.borrow().report(&format!("{name}.put_"), Some(&putting), report);
    }

    fn is_contested(&self) -> bool {
        self.next_taker().is_some()
    }

    fn grant_next(&self, round: Round) -> Progress {
        let turn = self.next_taker().map(|(serial, _)| Turn { rank: 0, serial: serial as i64 });
        round.objection_to(turn).unwrap_or_else(|| {
            self.call_taker();
            Progress::Granted
        })
    }
}

pub(super) struct TakeItem<'a, T> {
    pub store: &'a Inner<T>,
    pub matches: Option<Matches<T>>,
}

impl<T> Errand for TakeItem<'_, T> {
    type Output = T;
    type Wish = Wanted<T>;

    const VERB: &'static str = "takes from";
    const SUBJECT: fn(u32) -> Subject = Subject::News;

    #[inline]
    fn link(&self) -> &Link {
        &self.store.link
    }

    #[inline]
    fn queue(&self) -> &RefCell<Queue<Wanted<T>>> {
        &self.store.takers
    }

    fn wish(&mut self) -> Wanted<T> {
        Wanted { matches: self.matches.take(), seen: Cell::new(0) }
    }

    #[inline(always)]
    fn attempt(&mut self, serial: Option<u64>) -> Option<T> {
        let store = self.store;
        let key = match (serial, store.called.get()) {
            (Some(serial), Some((called, key))) if serial == called => key,
            (None, None) if store.priority.is_none() => store.find(self.matches.as_ref(), 0)?,
            _ => return None,
        };
        let item = store.items.borrow_mut().remove(key);
        store.record_stock();
        item
    }

    #[inline(always)]
    fn call_next(&self, left: Option<u64>) {
        if self.store.called.get().is_some_and(|(called, _)| Some(called) == left) {
            self.store.called.set(None);
        }
        self.store.call_next();
    }
}

pub(super) struct PutItem<'a, T> {
    pub store: &'a Inner<T>,
    pub item: Option<T>,
}

impl<T> Errand for PutItem<'_, T> {
    type Output = ();
    type Wish = ();

    const VERB: &'static str = "puts into";
    const SUBJECT: fn(u32) -> Subject = Subject::Supply;

    #[inline]
    fn link(&self) -> &Link {
        &self.store.link
    }

    #[inline]
    fn queue(&self) -> &RefCell<Queue<()>> {
        &self.store.putters
    }

    fn wish(&mut self) {}

    #[inline(always)]
    fn attempt(&mut self, serial: Option<u64>) -> Option<()> {
        let can_put =
            self.queue().borrow().is_turn_of(serial) && self.store.len() < self.store.places;
        can_put
            .then(|| self.store.insert(self.item.take().expect("this item has been put already")))
    }

    #[inline(always)]
    fn call_next(&self, _: Option<u64>) {
        self.store.call_next();
    }
}
