mod inner;
mod items;

use super::handle::Facilities;
use super::in_turn::InTurn;
use super::runtime::Executor;
use crate::stats::Quantity;
use inner::{Inner, PutItem, TakeItem};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

/// Items with a capacity, such as the parts on a rack.
///
/// Those who take wait in order of arrival, and so do those who put. It reports the number of items
/// as `stock`, the takers' `wait` and `queue`, and, if it has a limit, the putters' `put_wait` and
/// `put_queue`. The `Default` has none.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// #[process]
/// struct Shop {
///     #[setting(Store::new(2))] rack: Store<u32>,
///     #[state] taken: Vec<u32>,
/// }
///
/// impl Process for Shop {
///     async fn run(&self) {
///         self.rack.put(7).await;
///         self.rack.put(8).await;
///         let even = self.rack.take_if(|part| part % 2 == 0).await;
///         self.taken.set(vec![even, self.rack.take().await]);
///     }
/// }
///
/// let mut sim = Simulation::new(Shop::new());
/// sim.run()?;
/// assert_eq!(sim.model().taken.get(), [8, 7]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub struct Store<T>(pub(super) Rc<Inner<T>>);

impl<T: 'static> Store<T> {
    /// A store whose items are taken oldest first. It has at least one place; `None` is no limit.
    #[must_use]
    pub fn new(places: impl Into<Option<usize>>) -> Self {
        Self(Rc::new(Inner::new(places.into(), None, false)))
    }

    /// A store whose items are taken lowest `priority` first, and ties oldest first. It hands
    /// them out once it has heard all that is put at an instant.
    #[must_use]
    pub fn by_priority<N: Quantity>(
        places: impl Into<Option<usize>>,
        priority: impl Fn(&T) -> N + 'static,
    ) -> Self {
        let priority = Box::new(move |item: &T| priority(item).into_f64());
        Self(Rc::new(Inner::new(places.into(), Some(priority), false)))
    }

    pub(super) fn for_port(executor: &Rc<Executor>, name: &str) -> Self {
        let store = Self(Rc::new(Inner::new(None, None, true)));
        store.attach(executor, name.to_owned());
        store
    }

    /// Adds a message that has come on a port.
    #[inline]
    pub(super) fn add(&self, item: T) {
        self.0.insert(item);
        self.0.link.note_change();
        self.0.call_next();
    }

    /// Waits its turn for a place, and then adds `item`.
    #[inline(always)]
    pub fn put(&self, item: T) -> Put<'_, T> {
        Put(InTurn::new(PutItem { store: &self.0, item: Some(item) }))
    }

    /// Waits its turn for an item.
    #[inline(always)]
    pub fn take(&self) -> impl Future<Output = T> + Unpin {
        InTurn::new(TakeItem { store: &self.0, matches: None })
    }

    /// Waits for the first item that matches. Until one comes, it holds up nobody. The answer of
    /// `matches` for an item must not change.
    pub fn take_if(
        &self,
        matches: impl Fn(&T) -> bool + 'static,
    ) -> impl Future<Output = T> + Unpin {
        InTurn::new(TakeItem { store: &self.0, matches: Some(Box::new(matches)) })
    }

    /// How many items there are now.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.link.note_read();
        self.0.len()
    }

    /// Whether there is no item now.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T: 'static> Default for Store<T> {
    fn default() -> Self {
        Self::new(None)
    }
}

/// The future of [`Store::put`]. To keep the item if you give up, await `&mut put` and then call
/// [`into_item`](Self::into_item).
#[must_use = "nothing is put until this is awaited"]
pub struct Put<'a, T>(InTurn<PutItem<'a, T>>);

impl<T> Put<'_, T> {
    /// Leaves the line, and gives the item back unless it has been put.
    #[must_use]
    pub fn into_item(mut self) -> Option<T> {
        self.0.errand.item.take()
    }
}

impl<T> Future for Put<'_, T> {
    type Output = ();

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        Pin::new(&mut self.0).poll(cx)
    }
}
