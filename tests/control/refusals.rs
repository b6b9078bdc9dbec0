//! What cannot be restored rightly is refused.

use crate::continuing::Desk;
use crate::gauge::gauge;
use crate::support::continues_exactly;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::save::Saveable;

fn ran<M: Model>(model: M) -> Simulation<M> {
    let mut sim = Simulation::new(model);
    sim.run_until(5).unwrap();
    sim
}

#[track_caller]
fn misfit<M: Saveable>(saved: impl Saveable, built: M, expected: &str) {
    let refusal = ran(saved).snapshot().unwrap().restore(built).err().unwrap().to_string();
    assert!(refusal.contains(expected), "{refusal}");
}

#[track_caller]
fn unsaved(model: impl Saveable, expected: &str) {
    let refusal = ran(model).snapshot().unwrap_err().to_string();
    assert!(refusal.contains(expected), "{refusal}");
}

coupled! {
    struct Ring(size: usize, stride: usize) {
        node: [Delay<u8>; size] = |_| Delay::new(Dist::constant(1.0)),
    }
    wires {
        for i in 0..size {
            node[i].output -> node[(i + stride) % size].input;
        }
    }
}

#[test]
fn another_model_is_refused() {
    misfit(Ring::new(4, 1), Desk::new(1, 1.5), "the root `Ring` where this has the root `Desk`");
    misfit(Ring::new(4, 1), Ring::new(3, 1), "it has `node[3]: Delay` where this has no more");
    misfit(Ring::new(4, 1), Ring::new(5, 1), "it has no more where this has `node[4]: Delay`");
    misfit(Ring::new(4, 1), Ring::new(4, 3), "the root `Ring` has other wires");
    misfit(Desk::new(1, 1.5), Desk::new(2, 1.5), "`desk.given_units` is `1` in it and `2` here");
    misfit(Desk::new(1, 1.5), Desk::new(1, 1.6), "the parameter `desk.service`");
    misfit(ConstantGenerator::new(1, 2), ConstantGenerator::new(1, 3), "`period.given_dt`");
    misfit(ConstantGenerator::new(1, 2), ConstantGenerator::new('x', 2), "cannot restore `item`");
    misfit(Branch::<u8>::in_turn(2), Branch::<u8>::shortest_queue(2), "the state `rule.next`");
    misfit(Batch::<u8>::new(2), Batch::<u8>::new(0), "fails to start");
    let table = |last| Dist::empirical([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, last]);
    misfit(Delay::<u8>::new(table(7.0)), Delay::<u8>::new(table(8.0)), "the parameter `time`");
    misfit(gauge(7.0), gauge(8.0), "the parameter `spec` has a table with other values");
}

/// A model that counts in the given field, which is not marked as state.
macro_rules! counter {
    ($module:ident, $(#[$mark:meta])* $ty:ty, $count:expr) => {
        mod $module {
            use super::*;

            #[atomic]
            pub struct Counting {
                #[output]
                count: u32,
                $(#[$mark])*
                kept: $ty,
            }

            impl Atomic for Counting {
                fn start(&mut self, cx: &mut Cx) {
                    cx.hold(1);
                }

                fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
                    let count: fn(&mut $ty) -> u32 = $count;
                    out.count.send(count(&mut self.kept));
                }

                fn internal(&mut self, cx: &mut Cx) {
                    cx.hold(1);
                }
            }
        }
    };
}

#[derive(Debug)]
pub struct Shown(u32);
pub struct Opaque(u32);

fn bump(count: &mut u32) -> u32 {
    *count += 1;
    *count
}

counter!(plain, u32, bump);
counter!(
    marked,
    #[save(as_state)]
    u32,
    bump
);
counter!(shown, Shown, |kept| bump(&mut kept.0));
counter!(opaque, Opaque, |kept| bump(&mut kept.0));
counter!(
    skipped,
    #[save(skip)]
    Opaque,
    |kept| kept.0
);
counter!(mutable, Box<dyn FnMut() -> u32>, |next| next());
counter!(shared, Box<dyn Fn(&str) -> u32 + Send>, |measure| measure("text"));
counter!(pointer, fn(&str) -> u32, |measure| measure("text"));

#[test]
fn a_parameter_that_the_run_changes_is_refused_until_it_is_marked() {
    let advice = "`kept` is `5` in it and `0` here; if the run changes that field, mark it";
    misfit(plain::Counting::new(0), plain::Counting::new(0), advice);
    misfit(shown::Counting::new(Shown(0)), shown::Counting::new(Shown(0)), "`Shown(5)` in it");
    unsaved(opaque::Counting::new(Opaque(0)), "cannot save `kept`: it holds or captures");
    continues_exactly(|| marked::Counting::new(0), |_| {}, 10, 5);
    continues_exactly(|| skipped::Counting::new(Opaque(3)), |_| {}, 10, 5);

    let saved_unmarked = ran(plain::Counting::new(0)).snapshot().unwrap();
    let mut sim = saved_unmarked.restore(marked::Counting::new(0)).unwrap().record_outputs();
    sim.run_until(6).unwrap();
    assert_eq!(sim.outputs(|out| &out.count), [(Time::new(6), 6)]);
}

#[test]
fn closures_pass_unless_they_may_hold_state() {
    let factor = 3;
    let measure = move |text: &str| factor * text.len() as u32;
    continues_exactly(|| shared::Counting::new(Box::new(measure)), |_| {}, 10, 3);
    continues_exactly(|| pointer::Counting::new(|text| text.len() as u32), |_| {}, 10, 3);
    continues_exactly(|| mutable::Counting::new(Box::new(|| 4)), |_| {}, 10, 3);

    let mut count = 0;
    let doubt = "it holds or captures values that it may change";
    unsaved(mutable::Counting::new(Box::new(move || bump(&mut count))), doubt);
    unsaved(FunctionGenerator::new(0, 1, move |_, _| bump(&mut count)), doubt);
    unsaved(Branch::<u8>::by(move |_, _| bump(&mut count) as usize), doubt);
    let source = || RandomDelayGenerator::new(Dist::constant(1.0));
    unsaved(source().map(move |_, _| bump(&mut count)), "snapshot_trusting(&[\"make_item\"])");
    unsaved(Arrivals::new(1.0).map(move |_, _| bump(&mut count)), doubt);
    unsaved(Machine::new(Dist::constant(1.0)).supply(move |_, _| bump(&mut count)), doubt);

    let scaled = || source().map(move |number, _| number * u64::from(factor));
    assert!(ran(scaled()).snapshot_trusting(&["other"]).is_err());
    let snapshot = ran(scaled()).snapshot_trusting(&["make_*"]).unwrap();
    let mut sim = snapshot.restore(scaled()).unwrap().record_outputs();
    sim.run_until(6).unwrap();
    assert_eq!(sim.outputs(|out| &out.output), [(Time::new(6), 18)]);
}

#[test]
fn what_could_not_be_continued_is_not_saved() {
    let mut sim = Simulation::new(Batch::<u8>::new(0));
    assert_eq!(sim.snapshot().unwrap_err().to_string(), "cannot save a run that has not begun");
    sim.run().unwrap_err();
    assert!(sim.snapshot().unwrap_err().to_string().contains("has failed"));
    let unreadable = Dist::inverse_cdf(|share| share);
    unsaved(SingleFire::new(unreadable, 9), "cannot save `item`: it could not be read back");
}
