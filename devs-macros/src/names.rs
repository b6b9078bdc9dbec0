//! Names that generated code uses.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

/// The runtime's support module, under whatever name the user's manifest gives the crate.
pub struct Runtime {
    name: String,
    is_this_crate: bool,
}

impl Runtime {
    pub fn find() -> Self {
        let found = crate_name("devs-runtime").ok();
        let is_this_crate = found == Some(FoundCrate::Itself);
        match found {
            Some(FoundCrate::Name(name)) => Self { name, is_this_crate },
            // The runtime names itself this way too, as its doctests and other build tools do.
            _ => Self { name: "devs_runtime".to_owned(), is_this_crate },
        }
    }

    /// Keeps the library's own models out of the compiler's lists of a trait's implementors.
    /// Other crates do not get the attribute, which needs the prelude.
    pub fn unlisted(&self) -> Option<TokenStream> {
        self.is_this_crate.then(|| quote!(#[diagnostic::do_not_recommend]))
    }

    /// The path, placed so that an error in it shows at `span`.
    pub fn at(&self, span: Span) -> TokenStream {
        let name = Ident::new(&self.name, span);
        quote_spanned!(span=> ::#name::glue)
    }
}

impl quote::ToTokens for Runtime {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.at(Span::call_site()));
    }
}

/// A local variable that the modeller's code cannot see or shadow.
pub fn local(name: impl std::fmt::Display) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// A name as traces and errors print it.
pub fn text(name: &Ident) -> String {
    name.unraw().to_string()
}

/// A port's name as a constant, since text cannot be a generic argument. This is FNV-1a.
pub fn name_hash(name: &Ident) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    text(name).bytes().fold(0xCBF2_9CE4_8422_2325, mix)
}

/// Glue that carries the modeller's spans would otherwise be linted as the modeller's code.
pub fn glue_attributes() -> TokenStream {
    quote! {
        #[automatically_derived]
        #[allow(unused, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]
    }
}

/// A constructor's shape follows from the model, so lints on that shape have no fix.
pub fn constructor_attributes() -> TokenStream {
    quote! {
        #[must_use]
        #[allow(
            dead_code,
            private_bounds,
            private_interfaces,
            unused_qualifications,
            clippy::new_without_default,
            clippy::too_many_arguments,
            clippy::pedantic,
            clippy::nursery
        )]
    }
}
