//! Finds a model's ports by their names, for enums of models and for generic children.

use crate::model::port::Port;
use std::marker::PhantomData;

/// A model's inputs, or its outputs, include a `P` whose name has the hash `NAME`.
pub trait NamedPort<const NAME: u64, P> {
    fn port(&mut self) -> &mut P;
}

/// A [`NamedPort`] of a generic child. As a trait apart, it keeps a list of every port out of the error.
#[diagnostic::on_unimplemented(
    message = "the bounds on this child's type do not give it this port, in this direction",
    label = "a generic child has only the ports that its bounds declare",
    note = "declare them in `coupled! {{ trait Name {{ #[input] port: Type, ... }} }}`, and bound the type by that trait"
)]
pub trait PortInBounds<const NAME: u64, P> {
    fn check(&mut self) -> &mut P;
}

#[diagnostic::do_not_recommend]
impl<Ports: NamedPort<NAME, P>, const NAME: u64, P> PortInBounds<NAME, P> for Ports {
    #[inline(always)]
    fn check(&mut self) -> &mut P {
        self.port()
    }
}

/// Looks for a port that may not be there. The compiler takes an item of the `impl` below if its
/// bound holds, and otherwise the one of the same name in [`OrAbsent`] or [`OrLacking`].
pub struct Lookup<Ports, const NAME: u64, P>(PhantomData<(Ports, P)>);

impl<Ports: NamedPort<NAME, P>, const NAME: u64, P> Lookup<Ports, NAME, P> {
    pub const IS_PRESENT: bool = true;

    #[inline(always)]
    pub fn find(ports: &mut Ports) -> Option<&mut P> {
        Some(ports.port())
    }

    pub fn port_type() -> P {
        unreachable!("only the compiler needs this")
    }
}

pub trait OrAbsent<Ports, P> {
    const IS_PRESENT: bool = false;

    #[inline(always)]
    fn find(_: &mut Ports) -> Option<&mut P> {
        None
    }
}

impl<Ports, const NAME: u64, P> OrAbsent<Ports, P> for Lookup<Ports, NAME, P> {}

/// The type of a port that is not there.
pub struct Lacking;

pub trait OrLacking {
    fn port_type() -> Lacking {
        Lacking
    }
}

impl<Ports, const NAME: u64> OrLacking for Lookup<Ports, NAME, Lacking> {}

/// Some variant has the port.
pub struct Found;

/// Compares a variant's port with the enum's. `SoFar` is what the earlier variants gave.
#[diagnostic::on_unimplemented(
    message = "in `{Variant}` this port is `{Self}`, but the enum declares `{Declared}`",
    label = "each variant that has this port must have it as it is declared here",
    note = "to convert messages, put the variant in a coupled model with a `map` on its wires"
)]
pub trait Fits<Declared, Variant, SoFar>: Sized {
    type Checked;

    fn check(self, _: &SoFar) -> Self::Checked {
        unreachable!("only the compiler needs this")
    }
}

#[diagnostic::do_not_recommend]
impl<Declared, Variant, SoFar> Fits<Declared, Variant, SoFar> for Lacking {
    type Checked = SoFar;
}

#[diagnostic::do_not_recommend]
impl<P: Port, Variant, SoFar> Fits<P, Variant, SoFar> for P {
    type Checked = Found;
}

#[diagnostic::on_unimplemented(
    message = "no variant has this port, in this direction",
    label = "ports are matched by name",
    note = "a variant may lack a port of the enum, but at least one must have it"
)]
pub trait InSomeVariant: Sized {
    type Checked;

    fn check(self) -> Self::Checked {
        unreachable!("only the compiler needs this")
    }
}

#[diagnostic::do_not_recommend]
impl InSomeVariant for Found {
    type Checked = Lacking;
}
