//! The variant that an enum of models holds.

use super::{Outline, Summary};
use crate::model::port::Declared;

pub struct Chosen<'a> {
    pub variant: &'static str,
    pub model: &'a dyn Outline,
    pub ports: &'static [SharedPort],
}

/// One direction of a port that an enum declares.
pub struct SharedPort {
    pub name: &'static str,
    pub is_input: bool,
    pub is_required: bool,
    /// Whether the variant has it.
    pub is_present: bool,
}

impl Chosen<'_> {
    pub(crate) fn summary(&self) -> Summary {
        self.model.summary().beside(Summary {
            has_required_port: self.ports.iter().any(|port| port.is_required),
            lacks_a_port: self.ports.iter().any(|port| !port.is_present),
            ..Summary::default()
        })
    }

    /// The variant that lacks this port, if one does. A variant may hold an enum in turn.
    pub(super) fn variant_without(&self, name: &str, is_input: bool) -> Option<&'static str> {
        match self.port(name, is_input)?.is_present {
            true => self.model.chosen()?.variant_without(name, is_input),
            false => Some(self.variant),
        }
    }

    /// All the ports of the variant's model, and then those of the enum that it lacks.
    pub(super) fn ports_beside(&self, own: [Vec<Declared>; 2]) -> [Vec<Declared>; 2] {
        let mut all = self.model.ports();
        for ((all, own), is_input) in all.iter_mut().zip(own).zip([true, false]) {
            for port in own {
                let is_required =
                    self.port(port.name, is_input).is_some_and(|port| port.is_required);
                match all.iter_mut().find(|other| other.name == port.name) {
                    Some(other) => other.is_required |= is_required,
                    None => all.push(Declared { is_required: false, ..port }),
                }
            }
        }
        all
    }

    fn port(&self, name: &str, is_input: bool) -> Option<&SharedPort> {
        self.ports.iter().find(|port| port.name == name && port.is_input == is_input)
    }
}
