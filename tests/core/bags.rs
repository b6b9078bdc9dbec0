//! Taking messages out of a bag.

use devs_runtime::Bag;
use std::rc::Rc;

fn bag<T>(messages: impl IntoIterator<Item = T>) -> Bag<T> {
    let mut bag = Bag::default();
    messages.into_iter().for_each(|message| bag.push(message));
    bag
}

#[test]
fn a_drain_gives_from_either_end_as_a_range_does() {
    for len in 0..6 {
        for ends in 0..1 << len {
            let (mut bag, mut expected) = (bag(0..len), 0..len);
            let mut drain = bag.drain();
            for turn in 0..=len {
                assert_eq!(drain.len(), expected.len());
                match ends >> turn & 1 {
                    0 => assert_eq!(drain.next(), expected.next()),
                    _ => assert_eq!(drain.next_back(), expected.next_back()),
                }
            }
        }
    }
}

#[test]
fn a_drain_drops_what_is_left_unread() {
    for (len, read) in [(1, 0), (3, 0), (3, 1)] {
        let message = Rc::new(());
        let mut bag = bag(vec![Rc::clone(&message); len]);
        assert_eq!(bag.drain().take(read).count(), read);
        assert!(bag.is_empty());
        assert_eq!(Rc::strong_count(&message), 1);
    }
}
