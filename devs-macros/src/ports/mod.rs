//! Ports, which both macros declare in the same way.

mod expand;

pub use expand::{Side, expand, message_bounds};

use crate::attributes::Role;
use crate::diagnostics::Errors;
use proc_macro2::Ident;
use syn::{Attribute, Type};

#[derive(Clone)]
pub struct Port {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub receives: Option<Type>,
    pub sends: Option<Type>,
    pub is_array: bool,
    pub required: bool,
}

impl Port {
    pub fn is_role(role: &Role) -> bool {
        matches!(role.name, "input" | "output" | "inout")
    }

    pub fn new(
        role: &Role,
        attributes: Vec<Attribute>,
        name: Ident,
        ty: &Type,
        errors: &mut Errors,
    ) -> Self {
        let (message, is_array) = split_array(ty);
        let (mut required, mut sends) = (false, message.clone());
        let known: &[&str] = match role.name {
            "input" => &[],
            "output" => &["required"],
            _ => &["sends = Type", "required"],
        };
        role.options(known, errors, |option, input| {
            match option {
                "required" => required = true,
                _ => sends = input.parse()?,
            }
            Ok(())
        });
        Self {
            attributes,
            name,
            receives: (role.name != "output").then(|| message.clone()),
            // The brackets of a two-way array may be repeated in `sends`.
            sends: (role.name != "input")
                .then(|| if is_array { split_array(&sends).0.clone() } else { sends }),
            is_array,
            required,
        }
    }
}

fn split_array(ty: &Type) -> (&Type, bool) {
    match ungrouped(ty) {
        Type::Slice(slice) => (&slice.elem, true),
        _ => (ty, false),
    }
}

/// A type that came through `macro_rules!` has invisible brackets around it.
pub fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        ty => ty,
    }
}
