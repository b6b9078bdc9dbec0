//! A channel's times, worked out by hand.

use crate::models::{Peer, at, failure, trace};
use LossReason::{Cut, Down, QueueFull, Random};
use devs_runtime::network::ChannelEnd::{self, A, B};
use devs_runtime::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

enum Feed {
    Send(ChannelEnd, i32),
    Up(bool),
}
use Feed::{Send, Up};

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    at_a: Vec<(Time, i32)>,
    at_b: Vec<(Time, i32)>,
    lost: Vec<(Time, (i32, ChannelEnd, LossReason))>,
}

fn fed(channel: Channel<i32>, script: &[(u32, Feed)]) -> Simulation<Channel<i32>> {
    let mut sim = Simulation::new(channel).record_outputs();
    for (time, feed) in script {
        let fed = sim.feed(time, |input| match *feed {
            Send(A, message) => input.a.push(message),
            Send(B, message) => input.b.push(message),
            Up(up) => input.up.push(up),
        });
        fed.unwrap();
    }
    sim
}

fn outcome(channel: Channel<i32>, script: &[(u32, Feed)]) -> Outcome {
    let mut sim = fed(channel, script);
    sim.run().unwrap();
    let lost = sim.outputs(|out| &out.dropped).into_iter();
    let outcome = Outcome {
        at_a: sim.outputs(|out| &out.a),
        at_b: sim.outputs(|out| &out.b),
        lost: lost.map(|(time, lost)| (time, (lost.message, lost.from, lost.reason))).collect(),
    };
    let channel = sim.model();
    assert_eq!(channel.delivered() as usize, outcome.at_a.len() + outcome.at_b.len());
    assert_eq!((channel.lost() as usize, channel.in_flight()), (outcome.lost.len(), 0));
    outcome
}

/// A message is its own size, and the line carries 2 per unit of time.
fn slow(delay: u32) -> Channel<i32> {
    Channel::with_delay(delay).data_rate(2, |&size| f64::from(size))
}

/// Draws these delays in turn.
fn delays(list: &'static [f64]) -> Channel<i32> {
    let drawn = AtomicUsize::new(0);
    Channel::with_delay(Dist::inverse_cdf(move |_| list[drawn.fetch_add(1, Ordering::Relaxed)]))
}

#[test]
fn any_number_are_in_flight_each_way() {
    let script = [(0, Send(A, 1)), (0, Send(A, 2)), (1, Send(B, 3)), (2, Send(A, 4))];
    let (at_a, at_b) = (vec![at(3.5, 3)], vec![at(2.5, 1), at(2.5, 2), at(4.5, 4)]);
    assert_eq!(outcome(Channel::with_delay(2.5), &script), Outcome { at_a, at_b, lost: vec![] });
}

#[test]
fn a_message_can_enter_as_another_leaves_or_with_no_delay() {
    let script = [(0, Send(A, 1)), (2, Send(A, 2))];
    assert_eq!(outcome(Channel::with_delay(Time::new(2)), &script).at_b, [at(2, 1), at(4, 2)]);
    assert_eq!(outcome(Channel::with_delay(0), &script).at_b, [at(0, 1), at(2, 2)]);
}

#[test]
fn a_fast_message_waits_for_the_one_ahead_in_its_own_direction() {
    let script = [(0, Send(A, 1)), (1, Send(A, 2)), (2, Send(B, 3)), (3, Send(A, 4))];
    let kept = outcome(delays(&[9.0, 1.0, 1.0, 7.0]), &script);
    assert_eq!((kept.at_a, kept.at_b), (vec![at(3, 3)], vec![at(9, 1), at(9, 2), at(10, 4)]));
    let reordered = outcome(delays(&[9.0, 1.0, 1.0, 7.0]).allow_reordering(), &script);
    assert_eq!(reordered.at_b, [at(2, 2), at(9, 1), at(10, 4)]);
}

#[test]
fn messages_queue_for_the_line_of_their_direction() {
    // From a, the line is taken 0 to 3, 3 to 3.5, for no time at 3.5, and 9 to 11.
    let script =
        [(0, Send(A, 6)), (1, Send(A, 1)), (1, Send(B, 2)), (2, Send(A, 0)), (9, Send(A, 4))];
    let (at_a, at_b) = (vec![at(12, 2)], vec![at(13, 6), at(13.5, 1), at(13.5, 0), at(21, 4)]);
    assert_eq!(outcome(slow(10), &script), Outcome { at_a, at_b, lost: vec![] });
}

#[test]
fn the_limit_counts_only_those_that_wait() {
    // At 2 the first has just left the line, which makes room for one more.
    let script = [
        (0, Send(A, 4)),
        (0, Send(A, 6)),
        (1, Send(A, 7)),
        (1, Send(B, 2)),
        (2, Send(A, 8)),
        (2, Send(A, 9)),
    ];
    let expected = Outcome {
        at_a: vec![at(12, 2)],
        at_b: vec![at(12, 4), at(15, 6), at(19, 8)],
        lost: vec![at(1, (7, A, QueueFull)), at(2, (9, A, QueueFull))],
    };
    assert_eq!(outcome(slow(10).queue_limit(1), &script), expected);
    assert_eq!(outcome(slow(10).queue_limit(0), &script).at_b, [at(12, 4), at(16, 8)]);
}

#[test]
fn a_random_loss_shows_when_the_message_leaves_the_line() {
    let script = [(0, Send(B, 4)), (1, Send(B, 2))];
    let lost = |first, second| Outcome {
        lost: vec![at(first, (4, B, Random)), at(second, (2, B, Random))],
        ..Outcome::default()
    };
    assert_eq!(outcome(Channel::with_delay(10).loss(1.0), &script), lost(0, 1));
    assert_eq!(outcome(slow(10).loss(1.0), &script), lost(2, 3));
}

#[test]
fn a_cut_loses_what_flies_and_what_waits_and_frees_the_line() {
    let script = [
        (0, Send(A, 2)),
        (1, Send(B, 4)),
        (2, Send(A, 100)),
        (3, Send(A, 6)),
        (4, Up(false)),
        (5, Send(B, 7)),
        (6, Up(false)),
        (7, Up(true)),
        (8, Send(A, 8)),
        (9, Up(true)),
    ];
    let cut = [(2, A, Cut), (4, B, Cut), (100, A, Cut), (6, A, Cut)].map(|lost| at(4, lost));
    let lost = [&cut[..], &[at(5, (7, B, Down))]].concat();
    assert_eq!(outcome(slow(10), &script), Outcome { at_a: vec![], at_b: vec![at(22, 8)], lost });
}

#[test]
fn in_one_step_arrivals_come_first_then_up_then_new_messages() {
    let script = [(0, Send(A, 1)), (5, Send(A, 2)), (5, Up(false)), (6, Send(A, 3)), (6, Up(true))];
    let (at_b, lost) = (vec![at(5, 1), at(11, 3)], vec![at(5, (2, A, Down))]);
    assert_eq!(outcome(Channel::with_delay(5), &script), Outcome { at_a: vec![], at_b, lost });
}

#[test]
fn the_last_up_of_a_bag_counts() {
    let script = [(0, Send(A, 1)), (1, Up(false)), (1, Up(true))];
    assert_eq!(outcome(Channel::with_delay(5), &script).at_b, [at(5, 1)]);
}

#[test]
fn its_state_can_be_read_between_runs() {
    let mut sim =
        fed(slow(10), &[(0, Send(A, 8)), (0, Send(A, 8)), (0, Send(B, 2)), (12, Up(false))]);
    for (time, state) in [(1, (true, 3, 0, 0)), (11, (true, 2, 1, 0)), (12, (false, 0, 1, 2))] {
        sim.run_until(time).unwrap();
        let wire = sim.model();
        assert_eq!((wire.is_up(), wire.in_flight(), wire.delivered(), wire.lost()), state);
    }
}

#[test]
fn bad_parameters_and_values_are_named() {
    let plain = || Channel::<i32>::with_delay(1);
    let before_the_first_event = [
        Channel::with_delay(-1),
        Channel::with_delay(f64::NAN),
        plain().loss(1.5),
        plain().loss(-0.1),
        plain().loss(f64::NAN),
        plain().data_rate(0, |_| 1.0),
        plain().data_rate(f64::INFINITY, |_| 1.0),
        plain().queue_limit(3),
    ];
    let on_a_message = [delays(&[-2.0]), slow(1), plain().data_rate(1, |_| f64::NAN)];
    let late = |channel| fed(channel, &[(1_000_000_000, Send(A, -4))]).run().unwrap_err();
    let errors = before_the_first_event.map(failure).into_iter().chain(on_a_message.map(late));
    insta::assert_snapshot!(errors.map(|error| error.to_string() + "\n").collect::<String>());
}

/// Returns each ball at once.
#[atomic]
struct Player {
    #[inout]
    link: (),
    serves_at: Time,
    #[state]
    received: usize,
}

impl Atomic for Player {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold_until(self.serves_at);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.link.send(());
    }

    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.received += input.link.len();
        cx.hold(0);
    }
}

#[test]
fn ping_pong_has_798_receptions_before_8000_and_799_until() {
    coupled! {
        struct Game {
            ping: Player = Player::new(Time::new(10)),
            wire: Channel<()> = Channel::<()>::with_delay(10),
            pong: Player = Player::new(Time::NEVER),
        }
        wires { ping.link <-> wire.a; wire.b <-> pong.link; }
    }
    let mut sim = Simulation::new(Game::new());
    sim.run_before(8000).unwrap();
    assert_eq!((sim.model().ping.received, sim.model().pong.received), (399, 399));
    sim.run_until(8000).unwrap();
    assert_eq!((sim.model().ping.received, sim.model().pong.received), (399, 400));
}

#[test]
fn trace_of_a_delivery_and_a_cut() {
    coupled! {
        struct Link {
            x: Peer = Peer::saying(1, 10),
            wire: Channel<u32> = Channel::with_delay(3),
            y: Peer = Peer::saying(3, 20),
            storm: SingleFire<bool> = SingleFire::new(false, 5),
        }
        wires {
            x.link <-> wire.a;
            wire.b <-> y.link;
            storm.output -> wire.up;
        }
    }
    insta::assert_snapshot!(trace(Link::new()));
}
