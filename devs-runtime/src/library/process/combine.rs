//! Waiting for the first or for all of several things.

use super::Either;
use futures_util::future::{join, join_all, select, select_all};
use std::pin::pin;

/// Waits for whichever comes first, and drops the other. If both are ready, `left` wins.
///
/// ```
/// # use devs_runtime::{prelude::*, process::*};
/// #[process]
/// struct Cinema {
///     #[setting(Resource::new(0))] counter: Resource,
///     #[setting] sold_out: Signal,
///     #[stat] left_the_line: Counter,
/// }
///
/// impl Process for Cinema {
///     async fn run(&self) {
///         self.spawn(async |cinema| cinema.sold_out.fire());
///         match first(self.counter.acquire(), self.sold_out.wait()).await {
///             Left(_clerk) => self.wait(1).await,
///             Right(()) => self.left_the_line.increment(),
///         }
///     }
/// }
///
/// let mut sim = Simulation::new(Cinema::new());
/// sim.run()?;
/// assert_eq!(sim.report().get("left_the_line.count"), Some(1.0));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
pub async fn first<L: Future, R: Future>(left: L, right: R) -> Either<L::Output, R::Output> {
    match select(pin!(left), pin!(right)).await {
        Either::Left((result, _)) => Either::Left(result),
        Either::Right((result, _)) => Either::Right(result),
    }
}

/// As [`first`], for any number of one kind. It gives the winner's index and result.
///
/// # Panics
///
/// If there are none.
pub async fn first_of<F: Future>(futures: impl IntoIterator<Item = F>) -> (usize, F::Output) {
    let futures = Vec::from_iter(futures.into_iter().map(Box::pin));
    assert!(!futures.is_empty(), "`first_of` was given nothing to wait for");
    let (result, index, _) = select_all(futures).await;
    (index, result)
}

/// Waits for both at once. Each keeps what it has got while the other waits; to take units of
/// several resources only when all are free, use [`together`](super::together).
pub async fn all<L: Future, R: Future>(left: L, right: R) -> (L::Output, R::Output) {
    join(left, right).await
}

/// As [`all`], for any number of one kind. The results are in the order given.
pub async fn all_of<F: Future>(futures: impl IntoIterator<Item = F>) -> Vec<F::Output> {
    join_all(futures).await
}
