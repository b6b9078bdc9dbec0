//! Fields marked `#[setting]`.

use devs_runtime::prelude::*;

macro_rules! desk {
    ($module:ident, $(#[$seats:meta])*; $(#[$greet:meta])*) => {
        mod $module {
            use super::*;

            #[atomic]
            pub struct Desk {
                staff: u32,
                $(#[$seats])* pub seats: u32,
                $(#[$greet])* pub greet: Option<Box<dyn Fn(&str) -> usize>>,
                #[state] served: u32,
            }

            impl Atomic for Desk {
                fn start(&mut self, _: &mut Cx) {
                    self.served = self.seats + self.greet.as_ref().map_or(0, |greet| greet("hi") as u32);
                }
            }
        }
    };
}

desk!(marked, #[setting(10)]; #[setting]);
desk!(
    as_hidden_state,
    #[state(hidden, init = 10)] #[save(as_parameter)];
    #[state(hidden)] #[save(as_parameter)]
);

#[test]
fn a_setting_has_a_default_and_stays_out_of_traces() {
    let mut sim = Simulation::new(marked::Desk::new(2)).observe(Trace::new());
    sim.run().unwrap();
    assert!(sim.model().seats == 10 && sim.model().greet.is_none());
    let trace = sim.observer().to_string();
    assert!(trace.contains("served") && !trace.contains("seats"), "{trace}");
}

#[test]
fn a_setting_is_compared_as_a_parameter_is() {
    let mut sim = Simulation::new(as_hidden_state::Desk::new(2));
    sim.run().unwrap();
    let snapshot = sim.snapshot().unwrap();
    assert!(snapshot.restore(marked::Desk::new(2)).is_ok());

    let (mut larger, mut greeting) = (marked::Desk::new(2), marked::Desk::new(2));
    larger.seats = 11;
    greeting.greet = Some(Box::new(str::len));
    let refusal = |desk| snapshot.restore(desk).err().unwrap().to_string();
    assert!(refusal(larger).contains("the parameter `seats` is `10` in it and `11` here"));
    assert!(refusal(greeting).contains("the parameter `greet`"));
}
