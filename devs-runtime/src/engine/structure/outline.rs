//! What a model is made of, read without running it.

use super::{Chosen, Summary};
use crate::Model;
use crate::engine::Driver;
use crate::engine::drivers::{Array, Child, Named, NamedArray, Optional, Single};
use crate::engine::wiring::Table;
use crate::model::port::{Declared, PortSet};

/// A model of any type.
pub trait Outline {
    fn type_name(&self) -> &'static str;

    /// Its inputs and its outputs. A two-way port is in both.
    fn ports(&self) -> [Vec<Declared>; 2];

    fn summary(&self) -> Summary;

    /// `None` for an atomic model.
    fn inside(&self) -> Option<Inside<'_>>;

    /// `Some` for an enum of models, which is otherwise outlined as its variant's model is.
    fn chosen(&self) -> Option<Chosen<'_>>;

    /// For the one model that stands for a population, its members by their places.
    fn population(&self) -> Option<Field<'_>> {
        None
    }
}

impl<M: Model> Outline for M {
    fn type_name(&self) -> &'static str {
        M::__NAME
    }

    fn ports(&self) -> [Vec<Declared>; 2] {
        let own = [M::Inputs::empty().declared(), M::Outputs::empty().declared()];
        match self.chosen() {
            Some(chosen) => chosen.ports_beside(own),
            None => own,
        }
    }

    fn summary(&self) -> Summary {
        M::__Driver::summary(self)
    }

    fn inside(&self) -> Option<Inside<'_>> {
        M::__Driver::inside(self)
    }

    fn chosen(&self) -> Option<Chosen<'_>> {
        M::__Driver::chosen(self)
    }
}

/// The children and wires of a coupled model.
pub struct Inside<'a> {
    pub fields: Vec<Field<'a>>,
    pub routes: &'static [ListedRoute],
    pub tables: &'a [Table],
    pub fault: Option<&'a str>,
}

impl Inside<'_> {
    /// Shows the sender and the receiver of each wire in a table, as an array member and a port index.
    pub(crate) fn for_each_wire(&self, table: usize, visit: impl FnMut([(u32, usize); 2])) {
        self.tables[table].for_each_wire(visit);
    }
}

/// All the wires from one port to another.
pub struct ListedRoute {
    /// The sender and the receiver: a child's number, or `None` for `self`, and a port.
    pub ends: [(Option<usize>, &'static str); 2],
    /// Without a table, every member sends to every member.
    pub table: Option<usize>,
    /// For each end, the addresses that stand in place of its member and of its index.
    pub addresses: [[Option<Address>; 2]; 2],
    pub filtered: bool,
    pub mapped: bool,
    /// Each of its wires is one direction of a `<->`.
    pub two_way: bool,
}

/// What the `@k` of a wire stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    SendingMember,
    SendingIndex,
}

/// A child of any shape.
pub struct Field<'a> {
    pub name: &'static str,
    pub is_array: bool,
    pub len: usize,
    /// The keys of its members, if they have names.
    pub names: Option<&'a [Box<str>]>,
    pub member: Box<dyn (Fn(usize) -> &'a dyn Outline) + 'a>,
}

impl<'a> Field<'a> {
    pub(crate) fn new<M: Model>(name: &'static str, is_array: bool, members: &'a [M]) -> Self {
        Self {
            name,
            is_array,
            len: members.len(),
            names: None,
            member: Box::new(|member| &members[member]),
        }
    }
}

/// Lists a field, whatever its shape.
pub trait ListField: Child {
    fn list<'a>(name: &'static str, field: &'a Self::Field) -> Field<'a>;
}

impl<M: Model> ListField for Single<M> {
    fn list<'a>(name: &'static str, model: &'a M) -> Field<'a> {
        Field::new(name, false, std::slice::from_ref(model))
    }
}

impl<M: Model> ListField for Optional<M> {
    fn list<'a>(name: &'static str, model: &'a Option<Box<M>>) -> Field<'a> {
        Field::new(name, false, model.as_deref().map_or(&[], std::slice::from_ref))
    }
}

impl<M: Model> ListField for Array<M> {
    fn list<'a>(name: &'static str, models: &'a Box<[M]>) -> Field<'a> {
        Field::new(name, true, models)
    }
}

impl<M: Model> ListField for NamedArray<M> {
    fn list<'a>(name: &'static str, field: &'a Named<M>) -> Field<'a> {
        Field { names: Some(&field.names.keys), ..Field::new(name, true, &field.models) }
    }
}
