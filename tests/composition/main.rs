//! Enums of models, generic harnesses, named members and the wire forms.

mod enums;
mod harnesses;
mod models;
mod named;
mod schedulers;
mod wire_forms;
