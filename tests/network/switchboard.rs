//! Messages through a switchboard.

use crate::models::{Peer, at, failure, finished, trace};
use Rewire::*;
use devs_runtime::prelude::*;
use std::rc::Rc;

coupled! {
    /// Phone `i` says `10 + i` at time `1 + i`.
    struct Exchange(sockets: usize, plan: &[(u32, Rewire)]) {
        phone: [Peer; 4] = |i| Peer::saying(1 + i as u32, 10 + i as u32),
        operator: TableGenerator<Rewire> = TableGenerator::new(plan.iter().copied()),
        board: Switchboard<u32> = Switchboard::new(sockets),
    }
    wires {
        operator.output -> board.control;
        for i in 0..4 {
            phone[i].link <-> board.socket[i];
        }
    }
}

#[track_caller]
fn assert_heard(plan: &[(u32, Rewire)], speakers: [&[u32]; 4], dropped: u64) {
    let Exchange { phone, board, .. } = finished(Exchange::new(4, plan));
    let heard: Vec<_> = phone.iter().map(|phone| phone.heard.clone()).collect();
    let expected = speakers.map(|list| list.iter().map(|i| at(1 + i, 10 + i)).collect::<Vec<_>>());
    assert_eq!((heard, board.dropped()), (expected.into(), dropped));
}

#[test]
fn unwired_sockets_drop_and_count() {
    assert_heard(&[], [&[]; 4], 4);
}

#[test]
fn a_connection_carries_both_ways_with_no_delay() {
    assert_heard(&[(0, Connect(0, 2))], [&[2], &[], &[0], &[]], 2);
}

#[test]
fn a_subscription_carries_one_way() {
    let plan = [Subscribe(1, 0), Subscribe(2, 0), Subscribe(2, 3), Subscribe(3, 3)];
    assert_heard(&plan.map(|step| (0, step)), [&[], &[0], &[0, 3], &[3]], 2);
}

#[test]
fn an_inner_socket_talks_through_a_connected_outer_one() {
    let plan = [Connect(1, 2), ForwardOutput(0, 1), ForwardInput(1, 0)];
    assert_heard(&plan.map(|step| (0, step)), [&[2], &[], &[0, 1], &[]], 1);
}

#[test]
fn two_subscribers_that_forward_to_one_socket_give_it_two_copies() {
    let plan = [Subscribe(1, 0), Subscribe(2, 0), ForwardInput(1, 3), ForwardInput(2, 3)];
    assert_heard(&plan.map(|step| (0, step)), [&[], &[], &[], &[0, 0]], 3);
}

#[test]
fn rewiring_comes_before_the_messages_of_its_step_and_in_order() {
    let plan =
        [(1, Connect(0, 1)), (2, Disconnect(0, 1)), (2, Connect(1, 3)), (4, Disconnect(1, 3))];
    assert_heard(&plan, [&[], &[0], &[], &[1]], 2);
}

#[test]
fn a_message_inside_the_board_keeps_its_receiver() {
    let mut sim = Simulation::new(Exchange::new(4, &[(0, Connect(0, 1))]));
    sim.run_before(1).unwrap();
    sim.step().unwrap();
    assert_eq!(sim.model().phone[1].heard, []);
    sim.model_mut().board.disconnect(0, 1).unwrap();
    sim.run().unwrap();
    assert_eq!(sim.model().phone[1].heard, [at(1, 10)]);
    assert_eq!(sim.model().board.dropped(), 3);
}

#[test]
fn a_message_at_a_missing_socket_fails_the_run() {
    assert_eq!(
        failure(Exchange::new(3, &[])).to_string(),
        "`board` at time 4: a message came to `socket[3]`: there is no socket 3 on a board of 3"
    );
}

#[test]
fn a_message_is_cloned_only_for_further_subscribers() {
    #[derive(Debug)]
    struct Counted(Rc<std::cell::Cell<usize>>);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            self.0.set(self.0.get() + 1);
            Self(Rc::clone(&self.0))
        }
    }
    for subscribers in 1..4 {
        let (clones, mut sim) = (Rc::default(), Simulation::new(Switchboard::new(4)));
        (1..=subscribers).try_for_each(|socket| sim.model_mut().subscribe(socket, 0)).unwrap();
        sim.feed(0, |input| input.socket.push_to(0, Counted(Rc::clone(&clones)))).unwrap();
        sim.run().unwrap();
        assert_eq!(clones.get(), subscribers - 1);
    }
}

/// Recursion would overflow the stack here, and walking the chains for each message would take billions of steps.
#[test]
fn very_long_chains_are_built_cut_and_used() {
    const LAST: usize = 50_000;
    const MIDDLE: usize = LAST / 2;
    let mut board = Switchboard::new(LAST + 1);
    for socket in (0..LAST).rev() {
        board.forward_output(socket, socket + 1).unwrap();
        board.forward_input(LAST - socket - 1, LAST - socket).unwrap();
    }
    board.subscribe(0, LAST).unwrap();
    for _ in 0..10 {
        board.unforward_output(MIDDLE).unwrap();
        assert!(board.forward_output(MIDDLE, 0).is_err());
        board.forward_output(MIDDLE, MIDDLE + 1).unwrap();
    }
    let mut sim = Simulation::new(board).record_outputs();
    sim.feed(0, |input| (0..=LAST).for_each(|socket| input.socket.push_to(socket, ()))).unwrap();
    sim.run().unwrap();
    assert_eq!(sim.outputs(|out| &out.socket), vec![at(0, (LAST, ())); LAST + 1]);
}

#[test]
fn a_board_that_is_too_large_is_the_error_of_the_run() {
    for sockets in [10_000_001, usize::MAX] {
        let mut board = Switchboard::<u8>::new(sockets);
        let cause = format!("a board has at most 10 million sockets, and this was given {sockets}");
        assert_eq!(board.connect(0, 1).unwrap_err().obstacle.to_string(), cause);
        let error = Simulation::new(board).run().unwrap_err();
        assert_eq!(error.to_string(), format!("`Switchboard` at time 0: invalid size: {cause}"));
    }
}

#[test]
fn trace_of_a_call() {
    insta::assert_snapshot!(trace(Exchange::new(4, &[(1, Connect(0, 1)), (3, Subscribe(3, 2))])));
}

coupled! {
    /// The board's refusals go through a port of their parent's, which may have no further wire.
    struct Office {
        #[input] control: Rewire,
        #[output] refused: WiringError,
        board: Switchboard<u32> = Switchboard::new(4),
    }
    wires {
        self.control -> board.control;
        board.refused -> self.refused;
    }
}

coupled! {
    struct Unheeded {
        operator: SingleFire<Rewire> = SingleFire::new(Connect(1, 1), 1),
        office: Office = Office::new(),
    }
    wires {
        operator.output -> office.control;
    }
}

#[test]
fn refusals_go_to_their_wire_and_the_other_operations_take_effect() {
    let mut sim = Simulation::new(Office::new());
    for operation in [Connect(0, 1), Connect(1, 2), Connect(9, 2), Connect(2, 3)] {
        sim.feed(1, |input| input.control.push(operation)).unwrap();
    }
    sim.step().unwrap();
    let mut sim = sim.snapshot().unwrap().restore(Office::new()).unwrap().record_outputs();
    sim.run().unwrap();
    let refused = sim.outputs(|out| &out.refused).into_iter();
    let refused = Vec::from_iter(refused.map(|(time, refusal)| (time, refusal.operation)));
    assert_eq!(refused, [(Time::new(1), Connect(1, 2)), (Time::new(1), Connect(9, 2))]);
    assert_eq!([0, 2].map(|socket| sim.model().board.connected_to(socket)), [Some(1), Some(3)]);
}

#[test]
fn a_refusal_that_no_wire_would_carry_to_anyone_fails_the_run() {
    let cause = "cannot connect socket 1 to socket 1: a connection needs two different sockets";
    assert_eq!(Simulation::new(Unheeded::new()).run().unwrap_err().cause(), cause);
    let mut alone = Simulation::new(Switchboard::<u32>::new(4));
    alone.feed(1, |input| input.control.push(Connect(1, 1))).unwrap();
    assert_eq!(alone.run().unwrap_err().cause(), cause);
}
