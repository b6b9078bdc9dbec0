//! The glue for snapshots, which the runtime drops unless its `serde` feature is on.

use crate::attributes::{Role, conditions};
use crate::coupled::Shape;
use crate::diagnostics::Errors;
use crate::names::{Runtime, glue_attributes, local, text};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Generics, parse_quote};

/// How a field goes into a snapshot.
#[derive(Clone, Copy)]
pub enum Treatment {
    /// Saved and restored.
    State,
    /// Compared.
    Parameter,
    Skip,
}

/// Removes `#[save(..)]` from a field's attributes.
pub fn take_treatment(attributes: &mut Vec<Attribute>, errors: &mut Errors) -> Option<Treatment> {
    let mut chosen = Vec::new();
    for attribute in attributes.extract_if(.., |attribute| attribute.path().is_ident("save")) {
        let (role, before) = (Role { name: "save", attribute }, chosen.len());
        role.options(&["as_state", "as_parameter", "skip"], errors, |option, _| {
            chosen.push(match option {
                "as_state" => Treatment::State,
                "as_parameter" => Treatment::Parameter,
                _ => Treatment::Skip,
            });
            Ok(())
        });
        let is_bare = matches!(role.attribute.meta, syn::Meta::Path(_));
        if is_bare || chosen.len() > before.max(1) {
            errors
                .at(role.attribute, "`#[save]` takes one of `as_state`, `as_parameter` and `skip`");
        }
    }
    chosen.pop()
}

/// The statement that shows a parameter to the saver.
pub fn compare(name: &Ident, runtime: &Runtime) -> TokenStream {
    let (text, saver) = (text(name), local("saver"));
    quote!({
        use #runtime::ShowFunction as _;
        #runtime::Probe::new(&self.#name).show(#text, #saver);
    })
}

/// An `impl Fields`, whose bounds are checked only where the model is saved.
pub struct FieldsImpl<'a> {
    own: &'a Generics,
    bounds: Vec<TokenStream>,
    saving: Vec<TokenStream>,
    restoring: Vec<TokenStream>,
    runtime: &'a Runtime,
}

impl<'a> FieldsImpl<'a> {
    pub fn new(own: &'a Generics, runtime: &'a Runtime) -> Self {
        Self { own, bounds: Vec::new(), saving: Vec::new(), restoring: Vec::new(), runtime }
    }

    pub fn state(&mut self, name: &Ident, ty: impl ToTokens, attributes: &[Attribute]) {
        let runtime = self.runtime;
        self.stored(
            name,
            ty,
            attributes,
            quote!(#runtime::StateProbe::new(&self.#name).describe()),
        );
    }

    /// A bag describes its own messages. Asking here would add an error for one without `Debug`.
    pub fn input(&mut self, name: &Ident, ty: impl ToTokens, attributes: &[Attribute]) {
        self.stored(name, ty, attributes, quote!(::core::option::Option::None));
    }

    fn stored(
        &mut self,
        name: &Ident,
        ty: impl ToTokens,
        attributes: &[Attribute],
        description: TokenStream,
    ) {
        let (runtime, conditions, text) = (self.runtime, conditions(attributes), text(name));
        let [saver, restorer, describe] = ["saver", "restorer", "describe"].map(local);
        let functions = if conditions.is_empty() {
            let bound = self.numbered(quote!(Stored));
            self.bounds.push(quote!((#ty): #bound));
            quote!(<#ty as #bound>::)
        } else {
            quote!(#runtime::StateProbe::new(&self.#name).)
        };
        self.saving.push(quote!(#(#conditions)* {
            let #describe = #description;
            #functions save(&self.#name, #text, #describe, #saver);
        }));
        self.restoring.push(quote!(#(#conditions)* {
            #functions restore(&mut self.#name, #text, #restorer);
        }));
    }

    pub fn parameter(&mut self, name: &Ident, attributes: &[Attribute]) {
        let (conditions, compare) = (conditions(attributes), compare(name, self.runtime));
        self.saving.push(quote!(#(#conditions)* #compare));
    }

    pub fn child(&mut self, name: &Ident, ty: impl ToTokens, shape: &Shape, parent: &Ident) {
        let arguments = self.own.split_for_impl().1;
        let [written, own] = [quote!(#ty), quote!(#parent #arguments)].map(|ty| ty.to_string());
        let bound = self.numbered(quote!(Part));
        // A child of the model's own type gets no bound, which could never be proved.
        if written != "Self" && written.replace(' ', "") != own.replace(' ', "") {
            self.bounds.push(quote!((#ty): #bound));
        }
        let (part, text) = (quote!(<#ty as #bound>), text(name));
        let [saver, restorer, member] = ["saver", "restorer", "member"].map(local);
        if let Shape::Population { message } = shape {
            let bound = self.numbered(quote!(BuildsMember));
            self.bounds.push(quote!((#message): #bound));
            let whole = quote!(<#message as #bound>);
            self.saving.push(quote!(#whole::save(&self.#name, #text, #saver, #part::save);));
            self.restoring
                .push(quote!(#whole::restore(&mut self.#name, #restorer, #part::restore);));
            return;
        }
        self.saving.push(match shape {
            Shape::Single => quote!(#part::save(&self.#name, #text, #saver);),
            Shape::Optional => quote! {
                for #member in self.#name.iter() { #part::save(#member, #text, #saver); }
            },
            Shape::Named => quote!(#part::save_members(self.#name.iter(), #text, #saver);),
            _ => quote!(#part::save_members(::core::iter::Iterator::enumerate(self.#name.iter()), #text, #saver);),
        });
        self.restoring.push(match shape {
            Shape::Single => quote!(#part::restore(&mut self.#name, #restorer);),
            Shape::Named => {
                quote!(for #member in self.#name.__models_mut() { #part::restore(#member, #restorer); })
            }
            _ => {
                quote!(for #member in self.#name.iter_mut() { #part::restore(#member, #restorer); })
            }
        });
    }

    pub fn variant(&mut self, name: &Ident, ty: impl ToTokens) {
        let (bound, text) = (self.numbered(quote!(Part)), text(name));
        let [saver, restorer, model] = ["saver", "restorer", "model"].map(local);
        self.bounds.push(quote!((#ty): #bound));
        self.saving.push(quote! {
            if let Self::#name(#model) = self { <#ty as #bound>::save_as_variant(#model, #text, #saver); }
        });
        self.restoring.push(quote! {
            if let Self::#name(#model) = self { <#ty as #bound>::restore_as_variant(#model, #restorer); }
        });
    }

    fn numbered(&self, of_trait: TokenStream) -> TokenStream {
        let (runtime, number) = (self.runtime, self.saving.len());
        quote!(#runtime::#of_trait<__W, #number>)
    }

    pub fn finish(self, name: &Ident) -> TokenStream {
        let Self { own, bounds, saving, restoring, runtime } = self;
        let mut widened = own.clone();
        widened.params.push(parse_quote!(__W));
        let (parameters, arguments) = (widened.split_for_impl().0, own.split_for_impl().1);
        let given = own.where_clause.iter().flat_map(|clause| &clause.predicates);
        let (glue, [saver, restorer]) = (glue_attributes(), ["saver", "restorer"].map(local));
        quote! {
            #runtime::if_saving! {
                #glue
                impl #parameters #runtime::Fields<__W> for #name #arguments
                where #(#given,)* #(#bounds,)*
                {
                    fn __save(&self, #saver: &mut #runtime::Saver) {
                        #(#saving)*
                    }

                    fn __restore(&mut self, #restorer: &mut #runtime::Restorer<'_>) {
                        #(#restoring)*
                    }
                }
            }
        }
    }
}
